import { z } from "zod";
import { feedEntry } from "@/lib/model/activity/feed";
import { detectionFinding } from "@/lib/model/activity/ocsf";
import { listQuery, pageSize } from "./list-route";
import { route } from "./route";

export const listActivity = route({
  method: "GET",
  path: "/activity",
  summary: "Read what happened since a cursor, oldest first",
  description:
    "A page shorter than `limit` means that you have caught up. Keep a separate cursor for " +
    "each `account`. A cursor that can no longer be followed is a 410.",
  permission: "incidents:read",
  query: z.object({
    after: z
      .string()
      .optional()
      .describe("The `cursor` of the page before; by default the oldest entry that is kept"),
    account: listQuery.shape.account,
    limit: pageSize,
    format: z
      .enum(["json", "ocsf"], "must be json or ocsf")
      .default("json")
      .describe("`ocsf` gives the entries of incidents, as OCSF 1.8 Detection Findings"),
  }),
  response: z.object({
    items: z.array(z.union([feedEntry, detectionFinding])),
    cursor: z.string().describe("To ask with next, also after an empty page"),
  }),
});
