import { findDevices } from "@/lib/db/devices/devices";
import { fromJson } from "@/lib/db/engine/columns";
import { findRecords } from "@/lib/db/sync/mirror-records";
import { problem } from "@/lib/model/problem";
import { taskType, type TaskDetail } from "@/lib/model/tasks/task";
import { counted } from "@/lib/model/text/words";
import type { Services } from "@/lib/server/core/services";
import { LIVE_READ_WITHIN } from "@/lib/server/core/sync/freshness";
import { saveToMirror } from "@/lib/server/core/sync/store";
import { readRecipients, readTask } from "@/lib/upstream/endpoint/read-tasks";
import type { TaskRef } from "@/lib/upstream/endpoint/task-client";
import { readScanOptions, readTaskSettings } from "@/lib/upstream/endpoint/task-settings";
import { isUpstreamProblem, orFailure, refusedWith } from "@/lib/upstream/failure";
import { anyObject, type Fields } from "@/lib/upstream/lenient";
import { mirroredTasks } from "./mirror";

export interface TaskParams {
  account: string;
  type: string;
  id: string;
}

export function taskRef({ type, id }: TaskParams): TaskRef {
  const known = taskType.safeParse(type).data;
  if (!known) throw problem(404, `A task's type is one of: ${taskType.options.join(", ")}.`);
  return { type: known, id };
}

export function notFoundAs(what: string): (error: unknown) => never {
  return (error) => {
    throw refusedWith(error, 404)
      ? problem(404, `There is no such ${what} in this account.`)
      : error;
  };
}

export async function readTaskDetails(
  { db, upstreams, now }: Services,
  params: TaskParams,
): Promise<Fields> {
  const { tasks } = await upstreams.of(params.account);
  const at = now();
  const raw = await tasks.details(taskRef(params), LIVE_READ_WITHIN);
  await saveToMirror(db, mirroredTasks, params.account, {
    records: [{ id: params.id, raw }],
    at,
    source: "page",
  });
  return raw;
}

export async function storedTask(
  { db }: Services,
  account: string,
  id: string,
): Promise<Fields | undefined> {
  const [record] = await findRecords(db, { account, resource: mirroredTasks.name }, [id]);
  return record && fromJson(anyObject, record.raw);
}

async function detailsOrCopy(
  services: Services,
  params: TaskParams,
): Promise<{ raw: Fields; staleReason: string | null }> {
  try {
    return {
      raw: await readTaskDetails(services, params).catch(notFoundAs("task")),
      staleReason: null,
    };
  } catch (error) {
    const raw = isUpstreamProblem(error) && (await storedTask(services, params.account, params.id));
    if (!raw) throw error;
    return { raw, staleReason: error.message };
  }
}

export async function liveTask(services: Services, params: TaskParams): Promise<TaskDetail> {
  const { tasks } = await services.upstreams.of(params.account);
  const [jobs, { raw, staleReason }] = await Promise.all([
    orFailure(tasks.jobs(taskRef(params), LIVE_READ_WITHIN)),
    detailsOrCopy(services, params),
  ]);
  const { deviceIds, ...recipients } = readRecipients(raw);
  const devices = await findDevices(services.db, params.account, deviceIds);
  const unreadable = jobs.value?.unreadable ?? 0;
  return {
    ...readTask(params, raw),
    recipients: {
      ...recipients,
      devices: deviceIds.map((id) => ({ id, hostName: devices.get(id)?.hostName ?? null })),
    },
    settings: readTaskSettings(raw),
    scanOptions: params.type === "scan" ? readScanOptions(raw) : null,
    jobs: jobs.value?.items ?? [],
    jobsError:
      jobs.failure ?? (unreadable > 0 ? `${counted(unreadable, "job")} could not be read.` : null),
    raw,
    stale: staleReason !== null,
    staleReason,
  };
}
