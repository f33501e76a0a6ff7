import type { Db } from "@/lib/db/engines";
import {
  changeAll,
  failPending,
  targetsWith,
  type Target,
  type TargetChange,
} from "@/lib/db/operation-targets";
import { findOperation, noteProgress, updateOperation } from "@/lib/db/operations";
import type { Operation } from "@/lib/model/operation";
import { REQUEST_LAPSES_AFTER, SEND_WITHIN } from "@/lib/model/operation-rules";
import { isInStep, stepsOf, type StepOperation } from "@/lib/model/operation-steps";
import { isProblem } from "@/lib/model/problem";
import { DAY, MINUTE, SECOND } from "@/lib/model/time";
import { actionWorker } from "@/lib/server/actions/worker";
import { deviceWorker } from "@/lib/server/devices/worker";
import { assignWorker, statusWorker } from "@/lib/server/incidents/bulk";
import type { Job, JobKind } from "@/lib/server/jobs/job";
import type { Services } from "@/lib/server/setup/services";
import { scanWorker } from "@/lib/server/tasks/scan-worker";
import { endUnsent } from "./decisions";
import { allFinished, record, sendPending, type Run } from "./send";
import { OPERATION_JOB, OPERATIONS_LOCK, type LocalWorker, type Worker } from "./worker";

const PAUSE = 3 * SECOND;
const FOLLOW_LIVE_FOR = 10 * MINUTE;
/** Long enough for a laptop to come back from a holiday. */
const FOLLOW_FOR = 30 * DAY;

function workerFor(services: Services, operation: StepOperation): Worker | LocalWorker {
  switch (operation.kind) {
    case "setStatus":
      return statusWorker(services, operation, operation.options);
    case "assign":
      return assignWorker(services, operation.options);
    case "action":
      return actionWorker(services, operation, operation.options);
    case "scan":
      return scanWorker(services, operation.options);
    default:
      return deviceWorker(services, operation);
  }
}

async function current(db: Db, id: string): Promise<Operation> {
  const operation = await findOperation(db, "all", id, 0);
  if (!operation) throw new Error(`The operation ${id} has a job and no record`);
  return operation;
}

const sendBy = ({ startedAt }: Operation): number => Date.parse(startedAt ?? "") + SEND_WITHIN;
const lapsesAt = ({ requestedAt }: Operation): number =>
  Date.parse(requestedAt) + REQUEST_LAPSES_AFTER;

/** Draws the conclusions that need no call. Only this job sends, and it is sending nothing now. */
function settle(job: Job, now: number): Promise<Operation> {
  return job.write(OPERATIONS_LOCK, async (trx) => {
    const id = job.subject;
    const detail = "Parapet stopped while it was sending this.";
    const abandoned = await changeAll(trx, id, "sending", { outcome: "unknown", detail });
    const operation = await current(trx, id);
    const { state, counts } = operation;
    if (abandoned > 0) await noteProgress(trx, operation.accounts);

    if (state === "awaitingApproval" && now >= lapsesAt(operation)) {
      const note = "It lapsed: nobody approved it within 24 hours.";
      await endUnsent(trx, operation, { state: "cancelled", endedBy: null, endedAt: now, note });
    } else if (state === "running" && (counts.pending === 0 || now >= sendBy(operation))) {
      await failPending(trx, id, "It could not be sent within 15 minutes.");
      await updateOperation(trx, operation, { state: "finished", endedAt: now });
    } else if (state !== "running" && state !== "awaitingApproval" && counts.pending > 0) {
      // Its call was under way at the cancellation, and came back with no effect.
      await changeAll(trx, id, "pending", { outcome: "cancelled" });
      await noteProgress(trx, operation.accounts);
    } else return operation;
    return current(trx, id);
  });
}

/** A read may turn unknown into confirmed, and never into anything else. */
function news(target: Target, found: TargetChange | undefined): TargetChange | undefined {
  if (!found) return undefined;
  const keepsUnknown = target.outcome === "unknown" && found.outcome !== "confirmed";
  const change = { ...found, outcome: keepsUnknown ? target.outcome : found.outcome };
  const same =
    change.outcome === target.outcome &&
    change.detail === target.detail &&
    (change.actionId ?? target.actionId) === target.actionId;
  return same ? undefined : change;
}

async function follow(run: Run, open: Target[], live: boolean): Promise<void> {
  const { step, worker } = run;
  if ("apply" in worker) return;
  const inAccount = async (account: string): Promise<void> => {
    const targets = open.filter(
      (target) => target.account === account && isInStep(step, target.position),
    );
    if (targets.length === 0) return;
    try {
      const found = await worker.confirm(account, targets, live);
      const changes = targets.flatMap((target) => {
        const change = news(target, found(target));
        return change ? [[target, change] as const] : [];
      });
      await record(run, account, changes);
    } catch (error) {
      // A read that fails says nothing of the target, and is made again later.
      if (!isProblem(error)) throw error;
    }
  };
  await allFinished(run.operation.accounts.map(inAccount));
}

async function advance(services: Services, job: Job): Promise<number | null> {
  const { db, now } = services;
  let operation = await settle(job, now());
  if (operation.state === "awaitingApproval") return lapsesAt(operation);

  const runs = stepsOf(operation).map((step) => {
    const worker = workerFor(services, { ...operation, ...step.deed });
    return { job, now, operation, step, worker };
  });
  if (operation.state === "running") {
    await sendPending(runs, operation.accounts, sendBy(operation));
    operation = await settle(job, now());
  }
  const open = await targetsWith(db, operation.id, ["sent", "unknown"]);
  const age = operation.endedAt === null ? 0 : now() - Date.parse(operation.endedAt);
  if (!job.signal.aborted)
    await allFinished(runs.map((run) => follow(run, open, age < FOLLOW_LIVE_FOR)));

  if (operation.state === "running") return now() + PAUSE;
  if (open.length === 0 || age > FOLLOW_FOR) return null;
  return now() + Math.min(Math.max(SECOND, Math.round(age / 4)), age < DAY ? MINUTE : 10 * MINUTE);
}

/** One job carries an operation from its request to the last confirmation. */
export function operationJob(services: Services): JobKind {
  return { name: OPERATION_JOB, parallel: 64, run: (job) => advance(services, job) };
}
