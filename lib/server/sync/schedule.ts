import { inTransaction, type Db } from "@/lib/db/engines";
import { scheduleJob } from "@/lib/db/jobs";
import { updateSyncState } from "@/lib/db/sync-states";
import { licenceHint } from "@/lib/model/account";
import { isProblem } from "@/lib/model/problem";
import { SECOND } from "@/lib/model/time";
import type { JobKind } from "@/lib/server/jobs/job";
import type { Services } from "@/lib/server/setup/services";
import { refusedWith } from "@/lib/upstream/failure";
import { fullPass } from "./full-pass";
import { poll } from "./poll";
import { jobName, mirrorLock, type MirroredResource } from "./resource";
import { mirroredResources } from "./resources";
import { SyncRun } from "./sync-run";

interface Part {
  name: "poll" | "pass";
  parallel: number;
  everyMs: number;
  work: (run: SyncRun) => Promise<number>;
}

function partsOf({ feed, passEveryMs }: MirroredResource): Part[] {
  const pass: Part = { name: "pass", parallel: 8, everyMs: passEveryMs, work: fullPass };
  if (!feed) return [pass];
  return [
    { name: "poll", parallel: 256, everyMs: feed.pollEveryMs, work: (run) => poll(run, feed) },
    pass,
  ];
}

const FIRST_RETRY = 5 * SECOND;

function troubleOf(error: Error): string {
  return refusedWith(error, 401, 403) ? `${error.message} ${licenceHint}` : error.message;
}

function syncJob(services: Services, resource: MirroredResource, part: Part): JobKind {
  const { upstreams, now, log } = services;
  // Only for pacing: a server that takes over starts again from the shortest wait.
  const failures = new Map<string, number>();
  return {
    name: jobName(resource, part.name),
    parallel: part.parallel,
    async run(job) {
      const { subject: account } = job;
      try {
        const upstream = await upstreams.find(account);
        if (!upstream) return null;
        const nextAt = await part.work(new SyncRun(services, resource, upstream, job));
        failures.delete(account);
        return nextAt;
      } catch (error) {
        if (!isProblem(error) || job.signal.aborted) throw error;
        const key = { account, resource: resource.name, part: part.name };
        await job.write(mirrorLock(account), (trx) =>
          updateSyncState(trx, key, { trouble: troubleOf(error) }),
        );
        const earlier = failures.get(account) ?? 0;
        failures.set(account, earlier + 1);
        if (earlier === 0)
          log.warn({ ...key, reason: error.message }, "The upstream cannot be read");
        return now() + Math.min(FIRST_RETRY * 2 ** earlier, part.everyMs);
      }
    },
  };
}

export function syncJobs(services: Services): JobKind[] {
  return mirroredResources.flatMap((resource) =>
    partsOf(resource).map((part) => syncJob(services, resource, part)),
  );
}

/** Has everything in these accounts read again, starting now. */
export async function scheduleSync(
  db: Db,
  accounts: readonly string[],
  now: number,
  resources: readonly MirroredResource[] = mirroredResources,
): Promise<void> {
  const kinds = resources.flatMap((resource) =>
    partsOf(resource).map(({ name }) => jobName(resource, name)),
  );
  await inTransaction(db, "schedule-sync", async (trx) => {
    for (const subject of accounts) {
      for (const kind of kinds) await scheduleJob(trx, { kind, subject }, now);
    }
  });
}
