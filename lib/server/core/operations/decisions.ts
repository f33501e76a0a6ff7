import { inTransaction, type Db, type Transaction } from "@/lib/db/engine/database";
import { scheduleJob } from "@/lib/db/jobs/jobs";
import {
  changeAll,
  changeTargets,
  supersededPositions,
  targetsWith,
  type Target,
} from "@/lib/db/operations/operation-targets";
import { updateOperation } from "@/lib/db/operations/operations";
import { readSecurity } from "@/lib/db/people/security";
import { ruleOwner } from "@/lib/db/rules/rules";
import { spec, stateLabels, type Operation } from "@/lib/model/operations/operation";
import { REQUEST_EXPIRES_AFTER } from "@/lib/model/operations/operation-rules";
import { narrowedTo, stepAt } from "@/lib/model/operations/operation-steps";
import { can } from "@/lib/model/people/people";
import { problem } from "@/lib/model/problem";
import type { Context } from "@/lib/server/core/context";
import { noteOperation, receipt, startOperation } from "./request";
import { requesterRefusal } from "./requester";
import { OPERATION_JOB, OPERATIONS_LOCK } from "./worker";

/** The operation is read under the lock, so of two people who decide at once, one finds it decided. */
async function decide(
  context: Context,
  id: string,
  note: string | undefined,
  work: (trx: Transaction, operation: Operation) => Promise<string>,
): Promise<Operation> {
  await noteOperation(context, await receipt(context, id, 0), { note });
  const answered = await inTransaction(context.db, OPERATIONS_LOCK, async (trx) => {
    await scheduleJob(trx, { kind: OPERATION_JOB, subject: id }, context.now());
    return work(trx, await receipt({ ...context, db: trx }, id, 0));
  });
  return receipt(context, answered);
}

function checkWaiting({ now }: Context, operation: Operation): void {
  const { state, approvedBy, requestedAt } = operation;
  if (approvedBy) throw problem(409, `${approvedBy} has approved this already.`);
  if (state !== "awaitingApproval") {
    throw problem(
      409,
      `This is not waiting for approval: it is ${stateLabels[state].toLowerCase()}.`,
    );
  }
  if (now() >= Date.parse(requestedAt) + REQUEST_EXPIRES_AFTER) {
    throw problem(409, "This request has expired: nobody approved it within 24 hours.");
  }
}

/** Under the two-person rule, a rule's request is its owner's. */
export async function isOwnRequest(
  db: Db,
  { requestedBy, rule }: Operation,
  email: string,
): Promise<boolean> {
  if (!rule || !(await readSecurity(db)).twoPersonRule) return requestedBy === email;
  return (await ruleOwner(db, rule.id)) === email;
}

export function approve(
  context: Context,
  id: string,
  note?: string,
  revision: number = 0,
): Promise<Operation> {
  const { actor, now } = context;
  return decide(context, id, note, async (trx, operation) => {
    if (await isOwnRequest(trx, operation, actor.email))
      throw problem(
        403,
        `Nobody approves their own request${operation.rule ? ", or that of their rule" : ""}.`,
      );
    checkWaiting(context, operation);
    if (revision !== operation.revision) {
      const detail = "Devices were added to this request since you saw it. Look at it again first.";
      throw problem(409, detail, { field: "revision" });
    }
    const refusal = await requesterRefusal(trx, operation);
    if (refusal !== null) throw problem(409, `This cannot be approved. ${refusal}`);
    await updateOperation(trx, operation, {
      state: "running",
      approvedBy: actor.email,
      startedAt: now(),
      note: note || null,
    });
    return id;
  });
}

/** Ends an operation without sending its pending targets. A call in flight still completes. */
export async function endUnsent(
  trx: Transaction,
  operation: Operation,
  end: {
    state: "rejected" | "cancelled";
    endedBy: string | null;
    endedAt: number;
    note: string | undefined;
  },
): Promise<void> {
  await changeAll(trx, operation.id, "pending", { outcome: "cancelled", detail: null });
  await updateOperation(trx, operation, { ...end, note: end.note || operation.note });
}

export function reject(context: Context, id: string, note?: string): Promise<Operation> {
  const { actor, now } = context;
  return decide(context, id, note, async (trx, operation) => {
    checkWaiting(context, operation);
    await endUnsent(trx, operation, {
      state: "rejected",
      endedBy: actor.email,
      endedAt: now(),
      note,
    });
    return id;
  });
}

export function cancel(context: Context, id: string, note?: string): Promise<Operation> {
  const { actor, now } = context;
  return decide(context, id, note, async (trx, operation) => {
    if (operation.requestedBy !== actor.email && !can(actor, "operations:approve")) {
      throw problem(403, `Only ${operation.requestedBy} or an admin may cancel this.`);
    }
    if (operation.counts.pending === 0 && operation.state !== "awaitingApproval")
      throw problem(409, "Nothing is left to cancel: no target is still to be sent.");
    await endUnsent(trx, operation, {
      state: "cancelled",
      endedBy: actor.email,
      endedAt: now(),
      note,
    });
    return id;
  });
}

/** A retry is a new request, and must not undo what was asked for after the original. */
async function targetsToRetry(
  trx: Transaction,
  { id, targets }: Operation,
  unchanged: boolean,
): Promise<Target[]> {
  const superseded = await supersededPositions(trx, id);
  const undone = await targetsWith(trx, id, unchanged ? ["failed", "unknown"] : ["failed"]);
  return undone.filter(({ position }) => targets[position]?.retryable && !superseded.has(position));
}

function whyNoRetry({ counts }: Operation, unchanged: boolean): string {
  if (counts.failed > 0) return "A newer change has superseded every target that failed.";
  return unchanged
    ? "No target failed, and no read has shown an unknown one as unchanged."
    : "No target failed. One that is unknown is retried only with `unchanged`.";
}

/**
 * Returns the new operation. It belongs to whoever retried, and goes through the approval rule
 * again.
 */
export async function retry(
  context: Context,
  id: string,
  unchanged: boolean = false,
): Promise<Operation> {
  const retried = await decide(context, id, undefined, async (trx) => {
    const operation = await receipt({ ...context, db: trx }, id);
    const { retriedAs, counts, reason, accounts } = operation;
    if (counts.pending + counts.sending > 0)
      throw problem(409, "Wait until this has ended, or cancel it.");
    const targets = await targetsToRetry(trx, operation, unchanged);
    if (targets.length === 0) {
      const earlier = retriedAs && (await receipt({ ...context, db: trx }, retriedAs, 0));
      // A second click gets the first one's retry, unless that was stopped before anything was sent.
      if (earlier && earlier.counts.cancelled < earlier.targetCount) return earlier.id;
      throw problem(409, whyNoRetry(operation, unchanged));
    }

    const steps = targets.map(({ id, position }) => ({ id, step: stepAt(operation, position) }));
    const plan = {
      spec: narrowedTo(spec.parse(operation), steps),
      reason,
      targets,
      otherAccounts: accounts,
    };
    const retryId = await startOperation(trx, context, plan, { retryOf: id });
    await changeTargets(trx, targets, { retriedAs: retryId });
    await updateOperation(trx, operation, { retriedAs: retryId });
    return retryId;
  });
  if (retried.state === "awaitingApproval") await context.note({ event: "operation.requested" });
  return retried;
}
