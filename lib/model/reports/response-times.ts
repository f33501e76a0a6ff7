import { z } from "zod";
import { freshness, isoTime } from "@/lib/model/lists/list";
import { quote } from "@/lib/model/search/tokens";

const spread = z.object({
  count: z.number().describe("How many times the two figures are of"),
  median: z.number().nullable().describe("In seconds"),
  p90: z.number().nullable(),
  missed: z.number(),
});

/** Of the incidents that were detected in a period, and have one account, assignee or severity. */
export const responseTimes = z.object({
  key: z.string(),
  count: z.number().describe("Incidents that have a clock"),
  acknowledge: spread,
  close: spread.describe("Without what rules closed. A bulk close counts once"),
  missed: z.number().describe("Incidents that missed a target, those still open past one included"),
  closedByRules: z.number(),
});
export type ResponseTimes = z.infer<typeof responseTimes>;

export const grouping = z.enum(
  ["account", "assignee", "severity"],
  "must be account, assignee or severity",
);
export type Grouping = z.infer<typeof grouping>;

/** The key of the incidents that have no assignee. */
export const UNASSIGNED = "none";

const period = z.object({ from: isoTime, to: isoTime.describe("Not included") });
const figures = responseTimes.omit({ key: true });
export type TimesFigures = z.infer<typeof figures>;

const trendStep = figures.extend(period.shape);
export type TrendStep = z.infer<typeof trendStep>;

export const responseTimesPage = freshness.extend({
  ...period.shape,
  by: grouping,
  items: z.array(responseTimes),
  overall: figures,
  trend: z.array(trendStep).describe("From `from` up to the present, in steps of `stepDays`"),
  stepDays: z.number(),
  withoutClock: z.number().describe("Incidents of the period that are in no figure"),
});
export type ResponseTimesPage = z.infer<typeof responseTimesPage>;

/** The search for the incidents behind each count. */
const countedBy = {
  count: "-clock:none",
  missed: "clock:missed",
  closedByRules: "-clock:none closedBy:rule",
  withoutClock: "clock:none",
};

export function timesSearch(
  count: keyof typeof countedBy,
  { from, to }: z.infer<typeof period>,
  row?: { by: Grouping; key: string },
): string {
  const search = `${countedBy[count]} after:${from} before:${to}`;
  if (!row) return search;
  const isUnassigned = row.by === "assignee" && row.key === UNASSIGNED;
  return `${row.by}:${isUnassigned ? "none" : quote(row.key)} ${search}`;
}
