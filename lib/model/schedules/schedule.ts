import { z } from "zod";
import { isoTime, recordKey } from "@/lib/model/lists/list";
import { scanSettings } from "@/lib/model/tasks/scan";

export const scheduleRun = z
  .object({
    id: z.string(),
    dueAt: isoTime,
    by: z.string().nullable().describe("Who asked for it, if it was not by the calendar"),
    outcome: z.enum(["started", "missed", "matchedNothing", "failed"]),
    detail: z.string().nullable().describe("What went wrong with it, or with its operation"),
    operationId: z.string().nullable(),
    tasks: z.array(recordKey).describe("One scan task in each account"),
  })
  .meta({ id: "ScheduleRun" });
export type ScheduleRun = z.infer<typeof scheduleRun>;

export const runOutcomeLabels: Record<ScheduleRun["outcome"], string> = {
  started: "Started",
  missed: "Missed",
  matchedNothing: "Matched nothing",
  failed: "Failed",
};

/** What a person sets. It has either `q` or `targets`, and either `at` or `cron`. */
const scanSchedule = z.object({
  name: z.string(),
  kind: z.literal("scan"),
  account: z.string().nullable(),
  q: z
    .string()
    .nullable()
    .describe("A device search, made anew at each run; an empty one is every device"),
  targets: z.array(recordKey).nullable(),
  options: scanSettings,
  at: isoTime.nullable(),
  cron: z.string().nullable(),
  timeZone: z.string(),
  catchUpMinutes: z.number().describe("How late a run may still start, after downtime"),
  paused: z.boolean(),
});
export type ScanSchedule = z.infer<typeof scanSchedule>;

/** Makes each account's report for its last whole month, and sends none. */
const reportSchedule = scanSchedule.extend({
  kind: z.literal("report"),
  q: z.null(),
  targets: z.null(),
  options: z.null(),
});

export const scheduleSettings = z.discriminatedUnion("kind", [scanSchedule, reportSchedule]);
export type ScheduleSettings = z.infer<typeof scheduleSettings>;

const progress = {
  id: z.string(),
  owner: z
    .string()
    .describe("Whoever last edited it. It runs in their name, within their accounts"),
  nextRuns: z.array(isoTime).describe("Up to five; none while it is paused"),
  deviceCount: z
    .number()
    .nullable()
    .describe("How many devices a run would scan now; null if none could"),
  runs: z.array(scheduleRun).describe("The last 20, newest first"),
};

export const schedule = z
  .discriminatedUnion("kind", [scanSchedule.extend(progress), reportSchedule.extend(progress)])
  .meta({ id: "Schedule" });
export type Schedule = z.infer<typeof schedule>;
