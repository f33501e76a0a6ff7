import { accountsOf, countAccountsInUse } from "@/lib/db/connections/connections";
import { updateSyncState } from "@/lib/db/sync/sync-states";
import { isProblem, type Problem } from "@/lib/model/problem";
import { SECOND } from "@/lib/model/time/time";
import type { AccountUpstream } from "@/lib/server/core/accounts/upstreams";
import type { Job, JobKind } from "@/lib/server/core/jobs/job";
import type { Services } from "@/lib/server/core/services";
import { refusedWith } from "@/lib/upstream/failure";
import { pause } from "./budget";
import { FirstReads } from "./first-reads";
import { fullPass, type PassOrder } from "./full-pass";
import { LongLists } from "./long-lists";
import { poll } from "./poll";
import {
  intervalOf,
  jobName,
  mirrorLock,
  partsOf,
  serviceOf,
  type MirroredResource,
  type Part,
} from "./resource";
import { SyncRun } from "./sync-run";
import { prefetch } from "./prefetch";

const FIRST_RETRY = 5 * SECOND;
const parallel: Record<Part, number> = { poll: 256, pass: 8 };

/** The accounts whose records a run stores: its own, none, or all of a provider's. */
async function accountsServed(
  { db }: Services,
  resource: MirroredResource,
  part: Part,
  { account, connection }: AccountUpstream,
): Promise<string[]> {
  const together = part === "poll" && resource.feed?.managed && connection.provider === 1;
  if (together && account.id !== connection.accountId) return [];
  const accounts = together ? await accountsOf(db, connection.id) : [account];
  return accounts.filter((one) => one.enabled && one[serviceOf(resource)]).map(({ id }) => id);
}

function syncJob(
  services: Services,
  resource: MirroredResource,
  part: Part,
  order: PassOrder,
): JobKind {
  const { db, upstreams, now, log } = services;
  const name = jobName(resource, part);
  const everyMs = intervalOf(resource, part);
  // Only for backoff, so it is not stored: a server that takes over starts from the shortest wait.
  const failures = new Map<string, number>();

  async function afterFailure(job: Job, error: Problem, pausedFor: number): Promise<number> {
    const key = { account: job.subject, resource: resource.name, part };
    const refused = refusedWith(error, 401, 403);
    const change = { trouble: error.message, cause: refused ? "noAccess" : null } as const;
    await job.write(mirrorLock(job.subject), (trx) => updateSyncState(trx, key, change));
    const earlier = failures.get(job.subject) ?? 0;
    failures.set(job.subject, earlier + 1);
    if (earlier === 0) log.warn({ ...key, reason: error.message }, "The vendor cannot be read");
    const first = Math.max(FIRST_RETRY, refused ? pausedFor : pausedFor / 8);
    return now() + Math.ceil(Math.min(first * 2 ** earlier, Math.max(everyMs, pausedFor)));
  }

  async function run(job: Job): Promise<number | null> {
    let sync: SyncRun | undefined;
    try {
      const upstream = await upstreams.find(job.subject);
      if (!upstream) return null;
      const accounts = await accountsServed(services, resource, part, upstream);
      // A provider's poll stays, since any of its accounts may be switched on again.
      const pollsForOthers =
        part === "poll" && resource.feed?.managed && upstream.connection.accountId === job.subject;
      if (accounts.length === 0) return pollsForOthers ? now() + everyMs : null;
      const sharing = upstream.connection.provider
        ? await countAccountsInUse(db, upstream.connection.id)
        : 1;
      sync = new SyncRun(services, resource, upstream, job, {
        part,
        accounts,
        pause: (calls) => pause(name, calls, sharing),
      });
      const nextAt = await (part === "poll" && resource.feed
        ? poll(sync, resource.feed)
        : fullPass(sync, order));
      if (sharing > 1) await prefetch(services, [...sync.urgent]);
      failures.delete(job.subject);
      return nextAt;
    } catch (error) {
      if (!isProblem(error) || job.signal.aborted) throw error;
      return afterFailure(job, error, sync?.pause ?? 0);
    }
  }

  return { name, parallel: parallel[part], isUrgent: part === "poll", run };
}

export function syncJobs(services: Services): JobKind[] {
  const order = { firstReads: new FirstReads(), longLists: new LongLists() };
  return services.resources.flatMap((resource) =>
    partsOf(resource).map((part) => syncJob(services, resource, part, order)),
  );
}
