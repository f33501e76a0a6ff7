import { deviceTypes, platforms, type Device } from "@/simulator/endpoint/records";
import { composeTask, scheduleOf } from "@/simulator/endpoint/tasks/compose";
import { delivery, scheduleTypes, taskTypes, type Task } from "@/simulator/endpoint/tasks/records";
import { startScan } from "@/simulator/endpoint/tasks/scans";
import { defaultSettings } from "@/simulator/endpoint/tasks/settings";
import type { Fields } from "@/simulator/incidents/records";
import type { State, Tenant } from "@/simulator/state";
import type { Random } from "@/simulator/world/random";
import { day, hour, isoTime, minute } from "@/simulator/world/time";
import { seedOutcomes } from "./outcomes";
import { maxJobMs, pastJob, pastLimits } from "./past-job";
import { plans, type Plan } from "./plans";
import { inDetails, inList, pastTimes } from "./recurrence";

const [jobsEach, maxChosen, maxInPastJob, maxInSweep] = [5, 40, 500, 5000];

function reachedBy(random: Random, plan: Plan, all: Device[]): Device[] {
  const { deviceType, group, platform = "windows" } = plan;
  const fitting = all.filter(({ members }) => members.platform_id === platforms[platform]);
  if (deviceType) {
    const candidates = plan.type === taskTypes.install ? fitting : all;
    return candidates.filter(({ members }) => members.type === deviceTypes[deviceType]);
  }
  if (group) {
    return all.filter(({ members }) => String(members.custom_group_folder_path).includes(group));
  }
  return fitting.filter(() => random.chance(maxChosen / fitting.length));
}

function recipientsOf(random: Random, { deviceType, group }: Plan, devices: Device[]): Fields {
  if (deviceType) return { device_types: [deviceTypes[deviceType]] };
  if (group) return { custom_group_folders: [random.uuid()] };
  return { devices: devices.map(({ id }) => id) };
}

function timesOf({ when, atHour }: Plan, now: number): number[] {
  if ("daysAgo" in when) return [now - (now % day) - when.daysAgo * day + atHour * hour];
  return pastTimes(when, atHour, jobsEach, now - maxJobMs);
}

function scheduleType({ when }: Plan): number {
  if (!("daysAgo" in when)) return scheduleTypes.recurring;
  return when.immediate ? scheduleTypes.now : scheduleTypes.once;
}

function plannedTask(random: Random, tenant: Tenant, plan: Plan, now: number): Task {
  const { name, description = "", type } = plan;
  const recurrence = "daysAgo" in plan.when ? undefined : plan.when;
  const devices = reachedBy(random, plan, [...tenant.devices.values()]).slice(0, maxInPastJob);
  const times = timesOf(plan, now);
  const jobs = times.filter((at) => at < now).map((at) => pastJob(random, plan, devices, at));
  const [start = now] = times;
  const schedule = scheduleOf(scheduleType(plan), isoTime(start), {
    ...pastLimits,
    is_local_time: plan.localTime ?? false,
    recurrence: recurrence ? inList(recurrence) : null,
    publish_date: isoTime(Math.min(start, now - day)),
  });
  const ending = plan.cancelled ? delivery.cancelled : delivery.finished;
  const task = composeTask(tenant, {
    id: random.uuid(),
    name,
    description,
    type,
    deliveryState: recurrence || start > now ? delivery.published : ending,
    schedule,
    settings: plan.settings ?? defaultSettings(type),
    recipients: recipientsOf(random, plan, devices),
    jobs,
  });
  if (recurrence) task.details.schedule = { ...schedule, recurrence: inDetails(recurrence) };
  return task;
}

/** Begun just after the ransomware story's last incident, and running for ten more minutes. */
function startSweep(state: State, tenant: Tenant, now: number): void {
  const computers = [...tenant.devices.values()]
    .filter(({ members }) => members.type !== deviceTypes.mobile)
    .slice(0, maxInSweep);
  const request = {
    task_name: "Sweep for inv_0412.exe",
    task_description: "Every computer, after the ransomware on FIN-LT-014.",
    scan_scope: 1,
    detect_hacking_tools: true,
    detect_suspicious_files: true,
    execution_window_expiration: "1.00:00:00",
  } as const;
  const pace = { createdAt: now - 110_000, spreadMs: 11 * minute, takesMs: 45_000 };
  startScan(state, tenant, request, computers, pace);
}

export function seedTasks(state: State, now: number): void {
  for (const tenant of state.tenants) {
    seedOutcomes(state, tenant);
    for (const plan of plans) {
      const task = plannedTask(state.tasks.random, tenant, plan, now);
      tenant.tasks.set(task.id, task);
    }
  }
  startSweep(state, state.tenants[0], now);
}
