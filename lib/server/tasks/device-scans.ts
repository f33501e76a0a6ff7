import { scansStartedOn } from "@/lib/db/tasks/tasks";
import type { RecordKey } from "@/lib/model/lists/list";
import type { DeviceScan } from "@/lib/model/tasks/scan";
import type { JobDevice } from "@/lib/model/tasks/task-job";
import { toIso } from "@/lib/model/time/time";
import { idsByAccount } from "@/lib/server/core/accounts/accounts";
import type { Context } from "@/lib/server/core/context";
import type { TaskClient } from "@/lib/upstream/endpoint/task-client";
import { orFailure } from "@/lib/upstream/failure";

/** Each costs two calls or more. */
const MAX_TASKS_READ = 20;

async function readScan(
  tasks: TaskClient,
  id: string,
): Promise<{ jobId: string; devices: Map<string, JobDevice> } | undefined> {
  const task = { type: "scan", id } as const;
  const [job] = (await tasks.jobs(task)).items;
  if (!job) return undefined;
  const { items } = await tasks.jobDevices(task, job.id);
  return { jobId: job.id, devices: new Map(items.map((one) => [one.deviceId, one])) };
}

async function scansInAccount(
  { db, upstreams }: Context,
  account: string,
  ids: string[],
  limit: number,
): Promise<DeviceScan[]> {
  const taken = new Map<string, number>();
  const started = (await scansStartedOn(db, account, ids)).filter(({ deviceId }) => {
    const count = (taken.get(deviceId) ?? 0) + 1;
    taken.set(deviceId, count);
    return count <= limit;
  });
  const { tasks } = await upstreams.of(account);
  const taskIds = [...new Set(started.map(({ taskId }) => taskId))].slice(0, MAX_TASKS_READ);
  const reads = new Map(
    await Promise.all(
      taskIds.map(async (id) => [id, await orFailure(readScan(tasks, id))] as const),
    ),
  );

  return started.map(({ sentAt, options, ...scan }) => {
    const { name, scope } = options;
    const read = reads.get(scan.taskId);
    const onDevice = read?.value?.devices.get(scan.deviceId);
    const whyNot = read
      ? (read.failure ?? "The vendor has no status for this device yet.")
      : "Too many different scans to read at once.";
    return {
      ...scan,
      account,
      name,
      scope,
      timestamp: toIso(sentAt),
      jobId: read?.value?.jobId ?? null,
      status: onDevice?.status ?? null,
      detections: onDevice?.detections ?? null,
      error: onDevice ? null : whyNot,
    };
  });
}

/** The upstream cannot list a device's tasks, so these are the scans that Parapet itself started. */
export async function scansOf(
  context: Context,
  targets: readonly RecordKey[],
  limit: number,
): Promise<{ items: DeviceScan[] }> {
  const byAccount = [...(await idsByAccount(context, targets))];
  const scans = await Promise.all(
    byAccount.map(([account, ids]) => scansInAccount(context, account, ids, limit)),
  );
  return { items: scans.flat() };
}
