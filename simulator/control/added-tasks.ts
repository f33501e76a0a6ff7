import { deviceTypes } from "@/simulator/endpoint/records";
import { siteOf } from "@/simulator/endpoint/seed/compose";
import { composeTask, scheduleOf } from "@/simulator/endpoint/tasks/compose";
import { defaultResult } from "@/simulator/endpoint/tasks/results";
import { hasEnded } from "@/simulator/endpoint/tasks/progress";
import { delivery, runStatus, scheduleTypes, taskTypes } from "@/simulator/endpoint/tasks/records";
import type { Job } from "@/simulator/endpoint/tasks/records";
import { defaultSettings } from "@/simulator/endpoint/tasks/settings";
import { pendingStatus, resultRecord } from "@/simulator/endpoint/tasks/wire";
import { Refusal } from "@/simulator/http/refusal";
import { without, type Fields } from "@/simulator/incidents/records";
import type { State, Tenant } from "@/simulator/state";
import { hour, isoTime, minute, readTime } from "@/simulator/world/time";
import { tenantFor } from "./added-devices";
import type { NewJob } from "./task-client";

interface NewTask {
  members: Fields;
  details?: Fields;
  jobs: NewJob[];
}

interface Added {
  account: string;
  id: string;
  jobIds: string[];
}

function deviceFor(state: State, tenant: Tenant, id: unknown): Fields {
  const known = typeof id === "string" ? tenant.devices.get(id) : undefined;
  return (
    known?.members ?? {
      ...siteOf(tenant),
      site_name: tenant.account.name,
      device_id: state.tasks.random.uuid(),
      host_name: `JOB-WS-${String(++state.tasks.addedHosts).padStart(4, "0")}`,
      type: deviceTypes.workstation,
      ip_address: state.endpoint.network.address(),
    }
  );
}

function composeStatus(state: State, tenant: Tenant, given: Fields, at: number): Fields {
  const { status = runStatus.succeeded } = given;
  const started = status !== runStatus.pending && status !== runStatus.expired;
  return {
    ...pendingStatus(deviceFor(state, tenant, given.device_id)),
    status,
    start_time: started ? isoTime(at) : null,
    finish_time: started && hasEnded(status) ? isoTime(at + 5 * minute) : null,
    ...given,
  };
}

function composeJob(
  state: State,
  tenant: Tenant,
  type: unknown,
  given: NewJob,
  usual: number,
): Job {
  const { random } = state.tasks;
  const { id = random.uuid(), date = isoTime(usual) } = given;
  const at = readTime(date) ?? usual;
  const statuses = (given.statuses ?? []).map((item) => composeStatus(state, tenant, item, at));
  const byDevice = new Map(statuses.map((item) => [item.device_id, item]));
  const affected = statuses.find((item) => Number(item.affected_items) > 0) ?? statuses[0];
  const results = (given.results ?? []).map((item) => {
    const { device_id } = item;
    const status =
      (device_id === undefined ? affected : byDevice.get(device_id)) ??
      composeStatus(state, tenant, device_id === undefined ? {} : { device_id }, at);
    const found = status.finish_time ?? isoTime(at);
    const result = defaultResult(random, type, status, found);
    return { ...resultRecord(status, result), date: found, ...item };
  });
  return { id, date, statuses, results, running: [] };
}

export function addTask(state: State, given: NewTask): Added {
  const { members } = given;
  const tenant = tenantFor(state, members);
  const id = typeof members.id === "string" ? members.id : state.tasks.random.uuid();
  if (tenant.tasks.has(id)) throw new Refusal(409, `The account has a task with the id ${id}.`);

  const { type = taskTypes.scan } = members;
  const first = Date.now() - Math.max(given.jobs.length, 1) * hour;
  const jobs = given.jobs.map((job, index) =>
    composeJob(state, tenant, type, job, first + index * hour),
  );
  const byDate = jobs.toSorted((left, right) => left.date.localeCompare(right.date));
  const statuses = jobs.flatMap((job) => job.statuses);
  const ended = statuses.every(({ status }) => hasEnded(status));
  const task = composeTask(tenant, {
    id,
    name: `Added task ${++state.tasks.added}`,
    description: "",
    type: taskTypes.scan,
    deliveryState: ended ? delivery.finished : delivery.published,
    schedule: scheduleOf(scheduleTypes.once, byDate[0]?.date ?? isoTime(first)),
    settings: defaultSettings(type),
    recipients: { devices: [...new Set(statuses.map(({ device_id }) => device_id))] },
    jobs: byDate,
  });
  Object.assign(task.members, without(members, ["account"]));
  Object.assign(task.details, given.details);
  tenant.tasks.set(id, { ...task, jobs });
  return { account: tenant.account.accountId, id, jobIds: jobs.map((job) => job.id) };
}
