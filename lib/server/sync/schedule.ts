import { inTransaction, type Db } from "@/lib/db/engines";
import { scheduleJob } from "@/lib/db/jobs";
import { updateSyncState } from "@/lib/db/sync-states";
import { isProblem } from "@/lib/model/problem";
import { SECOND } from "@/lib/model/time";
import type { JobKind } from "@/lib/server/jobs/job";
import type { Services } from "@/lib/server/setup/services";
import { fullPass } from "./full-pass";
import { poll } from "./poll";
import { jobName, mirrorLock, type MirroredResource } from "./resource";
import { mirroredResources } from "./resources";
import { SyncRun } from "./sync-run";

const parts = {
  poll: { work: poll, parallel: 256 },
  pass: { work: fullPass, parallel: 8 },
} as const;
type Part = keyof typeof parts;
const partNames: readonly Part[] = ["poll", "pass"];

const FIRST_RETRY = 5 * SECOND;

function syncJob(services: Services, resource: MirroredResource, part: Part): JobKind {
  const { upstreams, now, log } = services;
  // Only for pacing: a server that takes over starts again from the shortest wait.
  const failures = new Map<string, number>();
  return {
    name: jobName(resource, part),
    parallel: parts[part].parallel,
    async run(job) {
      const { subject: account } = job;
      try {
        const upstream = await upstreams.find(account);
        if (!upstream) return null;
        const nextAt = await parts[part].work(new SyncRun(services, resource, upstream, job));
        failures.delete(account);
        return nextAt;
      } catch (error) {
        if (!isProblem(error) || job.signal.aborted) throw error;
        const key = { account, resource: resource.list.name, part };
        await job.write(mirrorLock(resource, account), (trx) =>
          updateSyncState(trx, key, { trouble: error.message }),
        );
        const earlier = failures.get(account) ?? 0;
        failures.set(account, earlier + 1);
        if (earlier === 0)
          log.warn({ ...key, reason: error.message }, "The upstream cannot be read");
        const longest = part === "poll" ? resource.pollEveryMs : resource.passEveryMs;
        return now() + Math.min(FIRST_RETRY * 2 ** earlier, longest);
      }
    },
  };
}

export function syncJobs(services: Services): JobKind[] {
  return mirroredResources.flatMap((resource) =>
    partNames.map((part) => syncJob(services, resource, part)),
  );
}

/** Has everything in these accounts read again, starting now. */
export async function scheduleSync(
  db: Db,
  accounts: readonly string[],
  now: number,
): Promise<void> {
  const kinds = mirroredResources.flatMap((resource) =>
    partNames.map((part) => jobName(resource, part)),
  );
  await inTransaction(db, "schedule-sync", async (trx) => {
    for (const subject of accounts) {
      for (const kind of kinds) await scheduleJob(trx, { kind, subject }, now);
    }
  });
}
