import { z } from "zod";
import { limits } from "@/lib/model/limits";
import { missingData } from "@/lib/model/lists/list";
import { deviceScan } from "@/lib/model/tasks/scan";
import { task, taskDetail, taskList } from "@/lib/model/tasks/task";
import { jobDevice, jobResult } from "@/lib/model/tasks/task-job";
import { flag, targets } from "./inputs";
import { listRoute } from "./list-route";
import { route } from "./route";

export const listTasks = listRoute({
  path: "/tasks",
  summary: "List the vendor's tasks from the mirror",
  permission: "tasks:read",
  list: taskList,
  item: task,
});

export const getTask = route({
  method: "GET",
  path: "/accounts/{account}/tasks/{type}/{id}",
  summary: "Read a task with its recipients, settings and jobs from the vendor",
  permission: "tasks:read",
  response: taskDetail,
});

const paging = z.object({
  limit: z.coerce.number().int().min(1).max(limits.operationTargets).default(limits.pageSize),
  cursor: z.string().max(2_000).optional(),
  format: z
    .enum(["json", "csv"], "must be json or csv")
    .default("json")
    .describe("A CSV holds every row"),
});

export const jobStatusQuery = paging.extend({
  status: z.string().optional().describe("One, or several with commas"),
  detections: flag.optional().describe("Only devices with detections, or only those without"),
});

const page = { nextCursor: z.string().nullable(), incomplete: z.array(missingData) };

export const listJobDevices = route({
  method: "GET",
  path: "/accounts/{account}/tasks/{type}/{id}/jobs/{jobId}/status",
  summary: "Read from the vendor how a job stands on each device",
  permission: "tasks:read",
  query: jobStatusQuery,
  response: z.object({
    items: z.array(jobDevice),
    total: z.number().describe("Of those that match"),
    counts: z.record(z.string(), z.number()).describe("Of the whole job, by status"),
    withDetections: z.number().describe("Of the whole job"),
    ...page,
  }),
});

export const listJobResults = route({
  method: "GET",
  path: "/accounts/{account}/tasks/{type}/{id}/jobs/{jobId}/results",
  summary: "Read a job's results from the vendor, which has no total for them",
  permission: "tasks:read",
  query: paging.extend({
    failed: flag
      .default(false)
      .describe("Only the patches that failed. A page may then be empty, and not the last"),
  }),
  response: z.object({ items: z.array(jobResult), ...page }),
});

export const listDeviceScans = route({
  method: "POST",
  path: "/devices/scans",
  summary: "The latest scans that Parapet started on these devices, with how each went",
  permission: "tasks:read",
  readsOnly: true,
  body: z.strictObject({
    targets,
    limit: z.int().min(1).max(10).default(5).describe("For each device"),
  }),
  response: z.object({ items: z.array(deviceScan) }),
});
