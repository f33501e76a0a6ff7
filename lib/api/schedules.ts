import { z } from "zod";
import { isoTime } from "@/lib/model/lists/list";
import { schedule } from "@/lib/model/schedules/schedule";
import { scanOptions } from "@/lib/model/tasks/scan";
import { id, momentInTime, targets } from "./inputs";
import { route } from "./route";

const calendar = {
  at: z
    .string()
    .max(40)
    .nullish()
    .describe("For one run. With no offset, it is read in `timeZone`"),
  cron: z
    .string()
    .trim()
    .max(200)
    .nullish()
    .describe("Five fields; `L` is the last day of the month"),
  timeZone: z.string().max(100).describe("A name such as Europe/Berlin"),
};

const scheduleInput = z.strictObject({
  name: z.string().trim().min(1, "is empty").max(200, "is longer than 200 characters"),
  kind: z.enum(["scan", "report"], "must be scan or report").optional(),
  account: id.nullish(),
  q: z.string().nullish(),
  targets: targets.nullish(),
  options: scanOptions.nullish(),
  ...calendar,
  catchUpMinutes: z
    .int()
    .min(1, "must be at least 1")
    .max(10_080, "must be at most a week")
    .optional(),
  paused: z.boolean().optional(),
});
export type ScheduleInput = z.infer<typeof scheduleInput>;

export const listSchedules = route({
  method: "GET",
  path: "/schedules",
  summary: "Parapet's own schedules, with their next and last runs",
  permission: "tasks:read",
  query: z.object({ account: z.string().optional() }),
  response: z.object({ items: z.array(schedule) }),
});

export const getSchedule = route({
  method: "GET",
  path: "/schedules/{id}",
  summary: "One schedule",
  permission: "tasks:read",
  response: schedule,
});

export const previewSchedule = route({
  method: "POST",
  path: "/schedules/preview",
  summary: "The next five times of a calendar",
  permission: "tasks:read",
  readsOnly: true,
  body: z.strictObject({ ...calendar, from: momentInTime.optional() }),
  response: z.object({ nextRuns: z.array(isoTime) }),
});

const change = { permission: "schedules:manage", response: schedule } as const;

export const addSchedule = route({
  ...change,
  method: "POST",
  path: "/schedules",
  summary: "Schedule a scan, or the making of last month's reports",
  audit: "schedule.added",
  body: scheduleInput,
  status: 201,
});

export const editSchedule = route({
  ...change,
  method: "PATCH",
  path: "/schedules/{id}",
  summary: "Pause, resume or edit a schedule. Editing makes you its owner",
  audit: "schedule.changed",
  body: scheduleInput.partial(),
});

export const deleteSchedule = route({
  ...change,
  method: "DELETE",
  path: "/schedules/{id}",
  summary: "Delete a schedule. Its operations and tasks stay",
  audit: "schedule.deleted",
});

export const runSchedule = route({
  ...change,
  method: "POST",
  path: "/schedules/{id}/run",
  summary: "Run a schedule now, leaving its calendar as it is",
  audit: "schedule.ran",
  idempotent: true,
  status: 202,
});
