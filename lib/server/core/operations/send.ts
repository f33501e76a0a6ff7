import { setImmediate as yieldToRequests } from "node:timers/promises";
import type { Transaction } from "@/lib/db/engine/database";
import {
  explainWait,
  nextPending,
  pendingIn,
  type Target,
  type TargetChange,
  type TargetGroup,
} from "@/lib/db/operations/operation-targets";
import { noteProgress } from "@/lib/db/operations/operations";
import type { Operation, Outcome } from "@/lib/model/operations/operation";
import type { Step } from "@/lib/model/operations/operation-steps";
import { isProblem } from "@/lib/model/problem";
import type { Job } from "@/lib/server/core/jobs/job";
import type { Services } from "@/lib/server/core/services";
import { isTransient, isUpstreamProblem, readOnlyHint } from "@/lib/upstream/failure";
import { acknowledgeIfAccepted } from "./acknowledgement";
import { storeChanges, storeResults, SUPERSEDED } from "./outcomes";
import { MAX_UNANSWERED, paceOf, PARALLEL_CALLS } from "./circuit-breaker";
import { requesterRefusal } from "./requester";
import { OPERATIONS_LOCK, skipped, type LocalWorker, type Worker } from "./worker";

/** The work on one step of an operation. */
export interface Run {
  services: Services;
  job: Job;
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
  if (isTransient(failure)) return { outcome: "pending", detail: message, sentAt: null };
  return { outcome: "failed", detail: message + readOnlyHint(failure) };
}

/** Marks the next targets as `sending`, except those that end here. Null if none can be sent. */
async function claimBatch(
  trx: Transaction,
  { services, operation, step, worker }: Run,
  account: string,
): Promise<Target[] | null> {
  const next = await nextPending(trx, operation.id, step, account, worker.batchSize);
  if (next.length === 0 || (await requesterRefusal(trx, operation)) !== null) return null;
  const wanted = next.filter(({ superseded }) => !superseded);
  const stateOf = "apply" in worker ? undefined : await worker.inspect?.(trx, account, wanted);
  const sentAt = services.now();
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

/** Each batch is one transaction, so a crash leaves it either done or still pending. */
async function applyInAccount(run: Run, worker: LocalWorker, account: string): Promise<void> {
  const applyNext = async (trx: Transaction): Promise<boolean> => {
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

/** Returns the call's outcome for its first target, or null if there was nothing to send. */
async function sendBatch(run: Run, worker: Worker, account: string): Promise<Outcome | null> {
  // `sending` is committed before the call, so that a crash during it never leads to a second.
  const batch = await run.job.write(OPERATIONS_LOCK, (trx) => claimBatch(trx, run, account));
  if (batch === null) return null;
  const [first, ...others] = batch;
  if (!first) return "cancelled";
  const changeOf = await worker.send(account, [first, ...others]).catch((error: unknown) => {
    const change = afterFailure(error);
    return () => change;
  });
  const results = batch.map((target) => [target, changeOf(target)] as const);
  await run.job.write(OPERATIONS_LOCK, async (trx) => {
    await storeResults(trx, account, results);
    await acknowledgeIfAccepted(trx, run.operation, results, run.services.now());
  });
  return changeOf(first).outcome;
}

const NO_RESPONSE = "The vendor is not answering.";

/**
 * Sends until nothing is pending or the upstream needs a pause. Returns why the rest wait, if they
 * do.
 */
async function sendGroup(
  run: Run,
  worker: Worker,
  group: TargetGroup,
  deadline: number,
): Promise<string | null> {
  const { services, job } = run;
  const { account } = group;
  const pending = await pendingIn(services.db, group);
  if (pending.length === 0) return null;
  const pace = await paceOf(services, group, worker.batchSize);
  if (pace === "wait") return NO_RESPONSE;
  await worker.refresh?.(account, pending);

  let unanswered = 0;
  let mustWait = false;
  const sendNext = async (): Promise<boolean> => {
    if (mustWait || job.signal.aborted || services.now() >= deadline) return false;
    const outcome = await sendBatch(run, worker, account);
    if (outcome === null) return false;
    if (outcome !== "cancelled") unanswered = outcome === "unknown" ? unanswered + 1 : 0;
    mustWait ||= outcome === "pending" || unanswered >= MAX_UNANSWERED;
    return true;
  };
  const sendInTurn = async (): Promise<void> => {
    while (await sendNext()) await yieldToRequests();
  };
  if (pace === "trial") await sendNext();
  if (unanswered > 0) return NO_RESPONSE;
  const length = Math.min(PARALLEL_CALLS, Math.ceil(pending.length / worker.batchSize));
  await allFinished(Array.from({ length }, sendInTurn));
  return unanswered >= MAX_UNANSWERED ? NO_RESPONSE : null;
}

async function sendInAccount(
  run: Run,
  worker: Worker,
  account: string,
  deadline: number,
): Promise<void> {
  const group = { operationId: run.operation.id, step: run.step, account };
  const reason = await sendGroup(run, worker, group, deadline).catch((error: unknown) => {
    if (isProblem(error)) return error.message;
    throw error;
  });
  if (reason === null) return;
  await run.job.write(OPERATIONS_LOCK, async (trx) => {
    if (await explainWait(trx, group, reason)) await noteProgress(trx, [account]);
  });
}

/**
 * Each account runs the steps in order. An account that fails or must wait does not block the
 * others.
 */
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
