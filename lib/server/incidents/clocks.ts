// What happens to incidents as time passes: they become due, and their targets are missed.
import { backfillBoundary } from "@/lib/db/activity/backfill";
import { inTransaction, type Transaction } from "@/lib/db/engine/database";
import { CLOCKS_JOB, findClocks, nextChecks } from "@/lib/db/incidents/clock-rows";
import { advanceClocks, applyTargets } from "@/lib/db/incidents/incident-clocks";
import { findTriage } from "@/lib/db/incidents/incident-triage";
import { unreportedMisses } from "@/lib/model/incidents/clock";
import type { RecordKey } from "@/lib/model/lists/list";
import { isInFuture } from "@/lib/model/time/time";
import { reachableAccounts } from "@/lib/server/core/accounts/accounts";
import type { Job, JobKind } from "@/lib/server/core/jobs/job";
import type { Services } from "@/lib/server/core/services";
import { LIVE_READ_WITHIN, pollStateOf } from "@/lib/server/core/sync/freshness";
import { mirrorLock } from "@/lib/server/core/sync/resource";
import { orFailure } from "@/lib/upstream/failure";
import { storeDetail } from "./detail";
import { mirroredIncidents } from "./mirror";

const CLOCKS_AT_ONCE = 50;

/** Call it in the transaction that saved the account's new targets, hours or zone. */
export function moveDueTimes(trx: Transaction, account: string, now: number): Promise<void> {
  return inTransaction(trx, mirrorLock(account), () => applyTargets(trx, account, now));
}

async function readAgain(services: Services, key: RecordKey): Promise<void> {
  const { incidents } = await services.upstreams.of(key.account);
  const at = services.now();
  const { value: record } = await orFailure(incidents.get(key.id, LIVE_READ_WITHIN));
  if (record) await storeDetail(services, key, record, at);
}

/**
 * Someone may have met a target at the vendor: the poll brings no comments, and is behind after a
 * restart. A vendor that does not answer holds no page back.
 */
async function readBeforePaging(services: Services, account: string, ids: string[]): Promise<void> {
  const { db, now } = services;
  if ((await pollStateOf(db, mirroredIncidents, account)).trouble !== null) return;
  const late = [...(await findClocks(db, account, ids))].filter(
    ([, clock]) => unreportedMisses(clock, now()).length > 0,
  );
  await Promise.all(late.map(([id]) => readAgain(services, { account, id })));
}

async function check(services: Services, job: Job): Promise<number | null> {
  const { db, now } = services;
  const account = job.subject;
  const next = await nextChecks(db, account, CLOCKS_AT_ONCE);
  const ids = next.filter(({ checkAt }) => checkAt <= now()).map(({ id }) => id);
  if (ids.length === 0) return next[0]?.checkAt ?? null;

  const isOn = (await reachableAccounts(db, [account])).accounts.length > 0;
  if (isOn) await readBeforePaging(services, account, ids);
  await job.write(mirrorLock(account), async (trx) => {
    const since = (await backfillBoundary(trx, account)) ?? 0;
    const triage = await findTriage(trx, account, ids);
    // The account was off then, or the server that was backed up may have announced it.
    const isBackfill = (id: string, dueAt: number): boolean =>
      Math.max(dueAt, triage.get(id)?.firstSeenAt ?? 0) < since && !isInFuture(since, now());
    await advanceClocks(trx, account, ids, now(), (id, dueAt) => isOn && !isBackfill(id, dueAt));
  });
  return now();
}

/** One for each account, which sleeps until the first of its clocks needs it. */
export function clocksJob(services: Services): JobKind {
  return { name: CLOCKS_JOB, parallel: 8, run: (job) => check(services, job) };
}
