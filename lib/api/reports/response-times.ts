import { z } from "zod";
import { grouping, responseTimesPage } from "@/lib/model/reports/response-times";
import { listQuery } from "@/lib/api/list-route";
import { route } from "@/lib/api/route";

export const responseTimesQuery = listQuery.pick({ account: true }).extend({
  from: z.string().optional().describe("A time, or a day in UTC. By default 30 days before `to`"),
  to: z
    .string()
    .optional()
    .describe("A time, which is not included, or a day, which is. By default now"),
  by: grouping.default("account"),
  format: z
    .enum(["json", "csv"], "must be json or csv")
    .default("json")
    .describe("A CSV holds the `items`"),
});

export const getResponseTimes = route({
  method: "GET",
  path: "/response-times",
  summary: "How fast the incidents of a period of up to 366 days were acknowledged and closed",
  permission: "incidents:read",
  query: responseTimesQuery,
  response: responseTimesPage,
});
