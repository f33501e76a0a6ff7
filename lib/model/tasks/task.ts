import { z } from "zod";
import { defineList, isoTime } from "@/lib/model/lists/list";
import { scanSettings } from "./scan";

export const taskType = z.enum([
  "scan",
  "disinfection",
  "patchInstall",
  "patchUninstall",
  "iocSearch",
]);
export type TaskType = z.infer<typeof taskType>;
export const taskTypeLabels: Record<TaskType, string> = {
  scan: "Scan",
  disinfection: "Disinfection",
  patchInstall: "Patch installation",
  patchUninstall: "Patch removal",
  iocSearch: "IOC search",
};

export const taskStateLabels = {
  pending: "Pending",
  ready: "Ready for delivery",
  published: "Published",
  cancelled: "Cancelled",
  finished: "Finished",
} as const;

export const task = z
  .object({
    account: z.string(),
    id: z.string(),
    type: z.string().describe(`${taskType.options.join(", ")} or unknown-CODE`),
    name: z.string(),
    description: z.string().nullable(),
    state: z.string(),
    enabled: z.boolean().nullable(),
    lastRun: isoTime.nullable(),
    timing: z.string().describe("now, once, recurring or unknown-CODE"),
    schedule: z.string().describe("In words"),
    fromProvider: z.boolean(),
  })
  .meta({ id: "Task" });
export type Task = z.infer<typeof task>;
export type TaskKey = Pick<Task, "account" | "type" | "id">;
export type JobKey = TaskKey & { jobId: string };

export const taskSetting = z.object({ label: z.string(), values: z.array(z.string()) });
export type TaskSetting = z.infer<typeof taskSetting>;

export const taskJob = z.object({
  id: z.string(),
  timestamp: isoTime.nullable(),
  deviceTime: z.boolean().describe("The time is each device's own, though it is written as UTC"),
  affectedItems: z.number().nullable(),
});
export type TaskJob = z.infer<typeof taskJob>;

export const taskDetail = task
  .extend({
    recipients: z.object({
      devices: z.array(z.object({ id: z.string(), hostName: z.string().nullable() })),
      groupIds: z.array(z.string()).describe("No call gives a group's name for its id"),
      deviceTypes: z.array(z.string()),
    }),
    settings: z.array(taskSetting).describe("Those of its type, in words"),
    scanOptions: scanSettings.nullable().describe("Of a scan: what to request to repeat it"),
    jobs: z.array(taskJob).describe("Newest first"),
    jobsError: z.string().nullable().describe("Why jobs may be missing"),
    raw: z.record(z.string(), z.unknown()),
    stale: z
      .boolean()
      .describe("True if only the list's copy could be read, which has no recipients or settings"),
    staleReason: z.string().nullable(),
  })
  .meta({ id: "TaskDetail" });
export type TaskDetail = z.infer<typeof taskDetail>;

export const taskList = defineList({
  name: "tasks",
  syncsSlowly: true,
  noun: { one: "task", many: "tasks" },
  fields: {
    type: { label: "Type", kind: "choice", choices: { ...taskTypeLabels, unknown: "Unknown" } },
    state: { label: "State", kind: "choice", choices: { ...taskStateLabels, unknown: "Unknown" } },
    timing: {
      label: "Timing",
      kind: "choice",
      choices: { now: "Immediate", once: "One time", recurring: "Recurring", unknown: "Unknown" },
    },
    id: { label: "Task id", kind: "text" },
  },
  sorts: ["lastRun", "name", "type", "state"],
  defaultSort: "-lastRun",
});
