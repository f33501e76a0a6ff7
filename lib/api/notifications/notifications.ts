import { z } from "zod";
import { momentInTime } from "@/lib/api/inputs";
import { route } from "@/lib/api/route";
import { isoTime } from "@/lib/model/lists/list";
import { notice, summary } from "@/lib/model/notifications/notice";

export const listNotices = route({
  method: "GET",
  path: "/notices",
  summary: "What was announced to you in the last day, newest first",
  permission: "signedIn",
  query: z.object({
    after: momentInTime
      .transform((time) => new Date(time).toISOString())
      .optional()
      .describe("The `through` of the answer before"),
  }),
  response: z.object({
    items: z.array(notice).describe("The newest 50"),
    total: z.number(),
    summary: summary.describe("Of all that `total` counts"),
    through: isoTime,
  }),
});

export const getAttention = route({
  method: "GET",
  path: "/attention",
  summary: "How many things need you, as the title of the tab counts them",
  permission: "signedIn",
  response: z.object({
    criticalIncidents: z.number(),
    waitingRequests: z.number(),
    rulesPaused: z.boolean(),
  }),
});
