import { setImmediate as yieldToRequests } from "node:timers/promises";
import type { Db } from "@/lib/db/engines";
import {
  changeTargets,
  nextPending,
  type Target,
  type TargetChange,
} from "@/lib/db/operation-targets";
import { noteProgress } from "@/lib/db/operations";
import type { Operation } from "@/lib/model/operation";
import type { Step } from "@/lib/model/operation-steps";
import { isProblem } from "@/lib/model/problem";
import type { Clock } from "@/lib/model/time";
import type { Job } from "@/lib/server/jobs/job";
import { isPassing, isUpstreamProblem, readOnlyHint } from "@/lib/upstream/failure";
import { OPERATIONS_LOCK, type LocalWorker, type Worker } from "./worker";

/** Fewer than the transport allows, which leaves room for the poll and for people. */
const PARALLEL_CALLS = 8;

/** The work on one step of an operation. */
export interface Run {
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

type Changes = readonly (readonly [Target, TargetChange])[];

async function store(trx: Db, account: string, changes: Changes): Promise<void> {
  const alike = new Map<string, { change: TargetChange; targets: Target[] }>();
  for (const [target, change] of changes) {
    const group = alike.get(JSON.stringify(change)) ?? { change, targets: [] };
    group.targets.push(target);
    alike.set(JSON.stringify(change), group);
  }
  for (const { change, targets } of alike.values()) await changeTargets(trx, targets, change);
  await noteProgress(trx, [account]);
}

export async function record({ job }: Run, account: string, changes: Changes): Promise<void> {
  if (changes.length > 0) await job.write(OPERATIONS_LOCK, (trx) => store(trx, account, changes));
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

/** Marks the next targets as `sending`. Null if none is left. */
async function claimBatch(
  trx: Db,
  { now, operation, step, worker }: Run,
  account: string,
): Promise<Target[] | null> {
  const next = await nextPending(trx, operation.id, step, account, worker.batchSize);
  if (next.length === 0) return null;
  const batch = next.filter(({ superseded }) => !superseded);
  const detail = "A newer operation on the same thing has superseded this.";
  await changeTargets(
    trx,
    next.filter(({ superseded }) => superseded),
    { outcome: "cancelled", detail },
  );
  await changeTargets(trx, batch, { outcome: "sending", sentAt: now() });
  await noteProgress(trx, [account]);
  return batch;
}

/** Each batch is one transaction, so a crash leaves it either done or still pending. */
async function applyInAccount(run: Run, worker: LocalWorker, account: string): Promise<void> {
  const applyNext = async (trx: Db): Promise<boolean> => {
    const batch = await claimBatch(trx, run, account);
    if (batch === null || batch.length === 0) return batch !== null;
    const changeOf = await worker.apply(trx, account, batch);
    await store(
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
      await record(
        run,
        account,
        batch.map((target) => [target, changeOf(target)] as const),
      );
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
