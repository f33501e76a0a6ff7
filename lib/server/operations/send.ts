import { setImmediate as yieldToRequests } from "node:timers/promises";
import type { Db } from "@/lib/db/engines";
import {
  nextPending,
  targetsWith,
  type Target,
  type TargetChange,
} from "@/lib/db/operation-targets";
import type { Operation } from "@/lib/model/operation";
import { isInStep, type Step } from "@/lib/model/operation-steps";
import { isProblem } from "@/lib/model/problem";
import type { Clock } from "@/lib/model/time";
import type { Job } from "@/lib/server/jobs/job";
import { isPassing, isUpstreamProblem, readOnlyHint } from "@/lib/upstream/failure";
import { storeChanges, storeResults, SUPERSEDED } from "./outcomes";
import { OPERATIONS_LOCK, skipped, type LocalWorker, type Worker } from "./worker";

/** Fewer than the transport allows, which leaves room for the poll and for people. */
const PARALLEL_CALLS = 8;

/** The work on one step of an operation. */
export interface Run {
  db: Db;
  job: Job;
  now: Clock;
  operation: Operation;
  step: Step;
  worker: Worker | LocalWorker;
}

/** Waits for all of them even if one fails, so that nothing is in flight when the job is released. */
export async function allFinished(tasks: Promise<void>[]): Promise<void> {
  await Promise.allSettled(tasks);
  await Promise.all(tasks);
}

function afterFailure(error: unknown): TargetChange {
  if (!isUpstreamProblem(error)) {
    if (isProblem(error)) return { outcome: "failed", detail: error.message };
    throw error;
  }
  const { failure, message } = error;
  if (failure.mayHaveActed) return { outcome: "unknown", detail: message };
  if (isPassing(failure)) return { outcome: "pending", detail: message, sentAt: null };
  return { outcome: "failed", detail: message + readOnlyHint(failure) };
}

/** Marks the next targets as `sending`, except those that end here. Null if none is left. */
async function claimBatch(
  trx: Db,
  { now, operation, step, worker }: Run,
  account: string,
): Promise<Target[] | null> {
  const next = await nextPending(trx, operation.id, step, account, worker.batchSize);
  if (next.length === 0) return null;
  const wanted = next.filter(({ superseded }) => !superseded);
  const stateOf = "apply" in worker ? undefined : await worker.inspect?.(trx, account, wanted);
  const sentAt = now();
  const changes = next.map((target): [Target, TargetChange] => {
    const state = target.superseded ? skipped(SUPERSEDED) : (stateOf?.(target) ?? null);
    const isSent = state === null || typeof state === "string";
    return [target, isSent ? { outcome: "sending", sentAt, stateBefore: state } : state];
  });
  await storeChanges(trx, account, changes);
  return changes
    .map(([target, change]) => ({ ...target, ...change }))
    .filter(({ outcome }) => outcome === "sending");
}

/** Answers whether the targets can be sent. If not, they say why they wait. */
async function refreshed(run: Run, worker: Worker, account: string): Promise<boolean> {
  if (!worker.refresh) return true;
  const { db, job, operation, step } = run;
  const pendingIn = async (reader: Db): Promise<Target[]> =>
    (await targetsWith(reader, operation.id, ["pending"])).filter(
      (target) => target.account === account && isInStep(step, target.position),
    );
  try {
    const targets = await pendingIn(db);
    if (targets.length > 0) await worker.refresh(account, targets);
    return true;
  } catch (error) {
    if (!isProblem(error)) throw error;
    const change = { outcome: "pending", detail: error.message } as const;
    await job.write(OPERATIONS_LOCK, async (trx) => {
      const changes = (await pendingIn(trx)).map((target) => [target, change] as const);
      await storeChanges(trx, account, changes);
    });
    return false;
  }
}

/** Each batch is one transaction, so a crash leaves it either done or still pending. */
async function applyInAccount(run: Run, worker: LocalWorker, account: string): Promise<void> {
  const applyNext = async (trx: Db): Promise<boolean> => {
    const batch = await claimBatch(trx, run, account);
    if (batch === null || batch.length === 0) return batch !== null;
    const changeOf = await worker.apply(trx, account, batch);
    await storeResults(
      trx,
      account,
      batch.map((target) => [target, changeOf(target)] as const),
    );
    return true;
  };
  while (!run.job.signal.aborted && (await run.job.write(OPERATIONS_LOCK, applyNext))) {
    await yieldToRequests();
  }
}

/** Sends until nothing is pending, or until it is plain that the upstream needs a pause. */
async function sendInAccount(
  run: Run,
  worker: Worker,
  account: string,
  deadline: number,
): Promise<void> {
  if (!(await refreshed(run, worker, account))) return;
  // An upstream that has stopped answering must not turn every target into an unknown.
  let unanswered = 0;
  const mayGoOn = (): boolean =>
    unanswered < PARALLEL_CALLS && !run.job.signal.aborted && run.now() < deadline;

  const sendInTurn = async (): Promise<void> => {
    while (mayGoOn()) {
      // `sending` is committed before the call, so that a crash during it never leads to a second.
      const batch = await run.job.write(OPERATIONS_LOCK, (trx) => claimBatch(trx, run, account));
      if (batch === null) return;
      const [first, ...others] = batch;
      if (!first) continue;
      const changeOf = await worker.send(account, [first, ...others]).catch((error: unknown) => {
        const change = afterFailure(error);
        return () => change;
      });
      const { outcome } = changeOf(first);
      if (outcome === "pending") unanswered = Infinity;
      else if (outcome === "unknown") unanswered += 1;
      else if (unanswered < PARALLEL_CALLS) unanswered = 0;
      const results = batch.map((target) => [target, changeOf(target)] as const);
      await run.job.write(OPERATIONS_LOCK, (trx) => storeResults(trx, account, results));
      await yieldToRequests();
    }
  };
  const { operation, step } = run;
  const length = Math.min(PARALLEL_CALLS, operation.counts.pending, step.to - step.from);
  await allFinished(Array.from({ length }, sendInTurn));
}

/** Each account takes the steps in their order. One that fails or must wait holds up no other. */
export function sendPending(runs: Run[], accounts: string[], deadline: number): Promise<void> {
  const inAccount = async (account: string): Promise<void> => {
    for (const run of runs) {
      const { worker } = run;
      await ("apply" in worker
        ? applyInAccount(run, worker, account)
        : sendInAccount(run, worker, account, deadline));
    }
  };
  return allFinished(accounts.map(inAccount));
}
