import { Hono } from "hono";
import type { Guarded } from "@/simulator/access/guard";
import { leftOutField, targetsOf } from "@/simulator/endpoint/commands";
import { readFiltered } from "@/simulator/endpoint/filter";
import { listPage } from "@/simulator/endpoint/list-page";
import { paging, type ListParameters } from "@/simulator/endpoint/list-parameters";
import { noParameters, readBody, readQuery } from "@/simulator/http/input";
import { Refusal } from "@/simulator/http/refusal";
import type { Fields } from "@/simulator/incidents/records";
import type { State, Tenant } from "@/simulator/state";
import { statusFilter, taskFilter } from "./filter";
import { advanceScans } from "./progress";
import { taskTypes, type Job, type Task } from "./records";
import { scanRequest } from "./scan-request";
import { startScan } from "./scans";
import { jobRecord } from "./wire";

const taskQuery = paging.extend({ $filter: taskFilter });
const statusQuery = paging.extend({ $filter: statusFilter });
const resultQuery = paging.omit({ $count: true });

function findTask(tenant: Tenant, path: { type: string; task: string }): Task {
  const task = tenant.tasks.get(path.task);
  // Looked up first, so that a task that was added with a new type can be read.
  if (task && String(task.members.type) === path.type) return task;
  const known = Object.values(taskTypes).map(String).includes(path.type);
  throw known ? new Refusal(404, "No such task.") : new Refusal(400, "No such type of task.");
}

function findJob(tenant: Tenant, path: { type: string; task: string; job: string }): Job {
  const job = findTask(tenant, path).jobs.find(({ id }) => id === path.job);
  if (!job) throw new Refusal(404, "No such job.");
  return job;
}

export function taskRoutes(state: State): Hono<Guarded> {
  const routes = new Hono<Guarded>();

  function page(query: ListParameters, rows: Fields[]): Promise<Response> {
    return listPage(query, state.quirks, { rows, searched: () => [], present: (row) => row });
  }

  routes.post("/immediatescan", async ({ req, var: { tenant } }) => {
    const body = await readBody(req, scanRequest);
    const { actionMs } = state.settings;
    const devices = targetsOf(state, tenant, body.device_ids);
    const pace = { createdAt: Date.now(), spreadMs: 3 * actionMs, takesMs: actionMs };
    const { id: taskId } = startScan(state, tenant, body, devices, pace);
    tenant.scans.push({ taskId, body });
    return Response.json({ task_id: taskId, ...leftOutField(state, body.device_ids, devices) });
  });

  routes.on("GET", ["/tasks/*", "/taskdetails/*"], async (_, next) => {
    advanceScans(state, Date.now());
    await next();
  });

  routes.get("/tasks", ({ req, var: { tenant } }) => {
    const query = readFiltered(req, taskQuery);
    const tasks = [...tenant.tasks.values()].map(({ members }) => members);
    return page(query, tasks.filter(query.$filter));
  });

  routes.get("/taskdetails/:type/:task", ({ req, var: { tenant } }) => {
    readQuery(req, noParameters);
    const { members, details } = findTask(tenant, req.param());
    if (members.type === taskTypes.disinfection) throw new Refusal(404, "No such task.");
    return Response.json({ ...members, ...details });
  });

  routes.get("/tasks/:type/:task/jobs", ({ req, var: { tenant } }) => {
    readQuery(req, noParameters);
    const task = findTask(tenant, req.param());
    const data = task.jobs.map((job) => jobRecord(task, job));
    return Response.json(state.quirks.wrappedJobs ? { data, total_items: data.length } : data);
  });

  routes.get("/tasks/:type/:task/jobs/:job/status", ({ req, var: { tenant } }) => {
    const query = readFiltered(req, statusQuery);
    return page(query, findJob(tenant, req.param()).statuses.filter(query.$filter));
  });

  routes.get("/tasks/:type/:task/jobs/:job/results", ({ req, var: { tenant } }) => {
    const query = { ...readQuery(req, resultQuery), $count: false };
    return page(query, findJob(tenant, req.param()).results);
  });

  return routes;
}
