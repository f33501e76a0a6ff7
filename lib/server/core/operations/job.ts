import type { Db, Transaction } from "@/lib/db/engine/database";
import { changeAll, failPending, targetsWith } from "@/lib/db/operations/operation-targets";
import { findOperation, noteProgress, updateOperation } from "@/lib/db/operations/operations";
import type { Operation } from "@/lib/model/operations/operation";
import { REQUEST_EXPIRES_AFTER, SEND_WITHIN } from "@/lib/model/operations/operation-rules";
import { stepsOf } from "@/lib/model/operations/operation-steps";
import { DAY, MINUTE, SECOND } from "@/lib/model/time/time";
import type { Job, JobKind } from "@/lib/server/core/jobs/job";
import type { Services } from "@/lib/server/core/services";
import { follow } from "./confirm";
import { endUnsent } from "./decisions";
import { storeResults } from "./outcomes";
import { MIN_PAUSE } from "./circuit-breaker";
import { requesterRefusal } from "./requester";
import { allFinished, sendPending } from "./send";
import { OPERATION_JOB, OPERATIONS_LOCK, type WorkerFor } from "./worker";

const FOLLOW_LIVE_FOR = 10 * MINUTE;
/** Long enough for a laptop to come back from a holiday. */
const FOLLOW_FOR = 30 * DAY;

async function current(db: Db, id: string): Promise<Operation> {
  const operation = await findOperation(db, "all", id, 0);
  if (!operation) throw new Error(`The operation ${id} has a job and no record`);
  return operation;
}

const sendBy = ({ startedAt }: Operation): number => Date.parse(startedAt ?? "") + SEND_WITHIN;
const expiresAt = ({ requestedAt }: Operation): number =>
  Date.parse(requestedAt) + REQUEST_EXPIRES_AFTER;

async function giveUpCalls(trx: Transaction, id: string): Promise<void> {
  const abandoned = await targetsWith(trx, id, ["sending"]);
  const change = {
    outcome: "unknown",
    detail: "Parapet stopped while it was sending this.",
  } as const;
  for (const account of new Set(abandoned.map((target) => target.account))) {
    const targets = abandoned.filter((target) => target.account === account);
    await storeResults(
      trx,
      account,
      targets.map((target) => [target, change]),
    );
  }
}

/** Applies the state changes that need no vendor call. Only this job sends, so nothing is in flight. */
function settle(job: Job, now: number): Promise<Operation> {
  return job.write(OPERATIONS_LOCK, async (trx) => {
    const id = job.subject;
    await giveUpCalls(trx, id);
    const operation = await current(trx, id);
    const { state, counts } = operation;

    const isUnsent = state === "awaitingApproval" || (state === "running" && counts.pending > 0);
    const hasExpired = state === "awaitingApproval" && now >= expiresAt(operation);
    const note = hasExpired
      ? "It expired: nobody approved it within 24 hours."
      : isUnsent && (await requesterRefusal(trx, operation));

    if (note) {
      await endUnsent(trx, operation, { state: "cancelled", endedBy: null, endedAt: now, note });
    } else if (state === "running" && (counts.pending === 0 || now >= sendBy(operation))) {
      await failPending(trx, id, "It could not be sent within 15 minutes.");
      await updateOperation(trx, operation, { state: "finished", endedAt: now });
    } else if (state !== "running" && state !== "awaitingApproval" && counts.pending > 0) {
      // Its call was in progress at the cancellation, and came back with no effect.
      await changeAll(trx, id, "pending", { outcome: "cancelled" });
      await noteProgress(trx, operation.accounts);
    } else return operation;
    return current(trx, id);
  });
}

async function advance(services: Services, workerFor: WorkerFor, job: Job): Promise<number | null> {
  const { db, now } = services;
  let operation = await settle(job, now());
  // Its requester may lose their rights while it waits.
  if (operation.state === "awaitingApproval") return Math.min(expiresAt(operation), now() + MINUTE);

  const runs = stepsOf(operation).map((step) => {
    const worker = workerFor(services, { ...operation, ...step.spec });
    return { services, job, operation, step, worker };
  });
  if (operation.state === "running") {
    await sendPending(runs, operation.accounts, sendBy(operation));
    operation = await settle(job, now());
  }
  const open = await targetsWith(db, operation.id, ["sent", "unknown"]);
  const age = operation.endedAt === null ? 0 : now() - Date.parse(operation.endedAt);
  if (!job.signal.aborted)
    await allFinished(runs.map((run) => follow(run, open, age < FOLLOW_LIVE_FOR)));

  if (operation.state === "running") return now() + MIN_PAUSE;
  if (open.length === 0 || age > FOLLOW_FOR) return null;
  return now() + Math.min(Math.max(SECOND, Math.round(age / 4)), age < DAY ? MINUTE : 10 * MINUTE);
}

/** One job carries an operation from its request to the last confirmation. */
export function operationJob(services: Services, workerFor: WorkerFor): JobKind {
  return {
    name: OPERATION_JOB,
    parallel: 64,
    isUrgent: true,
    run: (job) => advance(services, workerFor, job),
  };
}
