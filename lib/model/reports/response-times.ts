import { z } from "zod";

const spread = z.object({
  count: z.number().describe("How many times the two figures are of"),
  median: z.number().nullable().describe("In seconds"),
  p90: z.number().nullable(),
  missed: z.number(),
});

/** Of the incidents that were detected in a period, and have one account, assignee or severity. */
export const responseTimes = z.object({
  key: z.string(),
  count: z.number(),
  acknowledge: spread,
  close: spread.describe("Without what rules closed. A bulk close counts once"),
  missed: z.number().describe("Incidents that missed a target, those still open past one included"),
  closedByRules: z.number(),
});
export type ResponseTimes = z.infer<typeof responseTimes>;
