import {
  installation,
  installationList,
  programList,
  programSummary,
} from "@/lib/model/software/software";
import { listRoute } from "./list-route";

export const listInstallations = listRoute({
  path: "/software",
  summary: "List installed software: a row for each device and each program on it",
  permission: "risk:read",
  list: installationList,
  item: installation,
});

export const listPrograms = listRoute({
  path: "/software/by-program",
  summary: "List programs by version, with how many devices have each",
  permission: "risk:read",
  list: programList,
  item: programSummary,
});
