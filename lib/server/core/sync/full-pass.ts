import { z } from "zod";
import { fromJson } from "@/lib/db/engine/columns";
import { scheduleJob } from "@/lib/db/jobs/jobs";
import { countRecords } from "@/lib/db/sync/mirror-records";
import type { SyncState } from "@/lib/db/sync/sync-states";
import { counted } from "@/lib/model/text/words";
import { HOUR, isInFuture, MINUTE, SECOND } from "@/lib/model/time/time";
import { PAGE_SIZE } from "@/lib/upstream/incidents/collection";
import type { PageConsumer, PassSummary } from "@/lib/upstream/pages";
import type { FirstReads } from "./first-reads";
import type { LongLists } from "./long-lists";
import { doubtOf, settleAbsences } from "./missing-records";
import { AUTOMATIC_CALLS_A_DAY } from "./budget";
import { jobName } from "./resource";
import type { SyncRun } from "./sync-run";

const DOUBT_READ_AGAIN = 10 * MINUTE;

const passMemory = z.object({ notBefore: z.number().default(0), own: z.unknown().optional() });

/** What the resource itself kept of its last pass. */
export function ownMemory(pass: SyncState): unknown {
  return fromJson(passMemory, pass.memory).own;
}

/** Marks the list as incomplete until a pass that begins after now has ended. */
export async function requestFullPass(run: SyncRun): Promise<void> {
  const wantedAt = run.services.now();
  for (const account of run.terms.accounts) await run.record("pass", { wantedAt }, account);
  await hastenFullPass(run);
}

/** Has the next pass begin as soon as it may. */
export async function hastenFullPass(run: SyncRun): Promise<void> {
  const now = run.services.now();
  for (const account of run.terms.accounts) {
    const { memory, succeededAt } = await run.state("pass", account);
    const notBefore = isInFuture(succeededAt ?? 0, now)
      ? now
      : fromJson(passMemory, memory).notBefore;
    const job = { kind: jobName(run.resource, "pass"), subject: account };
    await run.write((trx) => scheduleJob(trx, job, Math.max(now, notBefore)), account);
  }
}

/** What the passes on one server share. */
export interface PassOrder {
  firstReads: FirstReads;
  longLists: LongLists;
}

export async function fullPass(
  run: SyncRun,
  { firstReads, longLists }: PassOrder,
): Promise<number> {
  const { resource, upstream, services, startedAt } = run;
  const { one, many } = resource.noun;
  if ((await upstream.calls.today()) >= AUTOMATIC_CALLS_A_DAY) {
    const lastError = `80% of today's calls to the vendor are spent, so ${many} are not read in full again until midnight UTC.`;
    await run.record("pass", { trouble: lastError, cause: null });
    return run.withinBudget(startedAt + HOUR);
  }

  const state = await run.state("pass");
  // Asked for before the clock was set back, so this pass is the one that was wanted.
  if (isInFuture(state.wantedAt ?? 0, startedAt)) await run.record("pass", { wantedAt: startedAt });
  const doubtBefore = doubtOf(state);
  const countBefore = doubtBefore?.of ?? (await countRecords(services.db, run.mirrorKey)).stored;
  const earlier = { now: startedAt, memory: ownMemory(state) };
  const readAll = (take: PageConsumer): Promise<PassSummary> =>
    resource.readAll(upstream, take, earlier);
  const summary = await (state.succeededAt === null
    ? firstReads.run(run, state, readAll)
    : readAll(longLists.paced((ask) => run.take(ask), countBefore)));
  const { ids, unreadable, shortfall, notRead = [], memory: own } = summary;
  const doubt = shortfall === null ? await settleAbsences(run, ids, countBefore) : doubtBefore;

  const warnings = [
    shortfall && `The vendor did not give all its ${many}: ${shortfall}.`,
    unreadable > 0 && `${counted(unreadable, one, many)} came with no id and could not be read.`,
    ...notRead,
  ];
  // However often the poll asks for one, passes average at most a call a second.
  const pages = Math.ceil(ids.size / PAGE_SIZE);
  await run.record("pass", {
    // After a suspicious empty response, the rows are no fresher than before.
    succeededAt: doubt && ids.size === 0 ? state.succeededAt : startedAt,
    doubt: doubt && JSON.stringify(doubt),
    trouble: warnings.filter(Boolean).join(" ") || null,
    cause: summary.cutOff ? "cutOff" : null,
    memory: JSON.stringify({
      notBefore: startedAt + Math.max(pages * SECOND, Math.ceil(run.pause / 4)),
      own,
    }),
  });
  const soon = Math.max(MINUTE + 4 * pages * SECOND, resource.feed ? 0 : resource.passEveryMs / 24);
  const again = shortfall ? soon : doubt ? DOUBT_READ_AGAIN : resource.passEveryMs;
  const nextAt = services.now() + Math.min(again, resource.passEveryMs);
  // Only the first recheck skips the call budget, since one outage may affect every account on a
  // key.
  return doubt && !doubtBefore ? nextAt : run.withinBudget(nextAt);
}
