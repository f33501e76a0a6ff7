import { z } from "zod";
import { traffic } from "@/lib/model/cases/traffic";
import { route } from "@/lib/api/route";

export const getCaseTraffic = route({
  method: "GET",
  path: "/accounts/{account}/cases/{id}/traffic",
  summary: "List the addresses that a case's incidents give as a source or a destination",
  permission: "incidents:read",
  response: z.object({ items: z.array(traffic) }),
});
