// Follows the targets that were sent, and decides what a read proves.
import { setImmediate as yieldToRequests } from "node:timers/promises";
import { inBatches } from "@/lib/db/engine/columns";
import type { Transaction } from "@/lib/db/engine/database";
import {
  currentTargets,
  type Target,
  type TargetChange,
} from "@/lib/db/operations/operation-targets";
import { MAX_EFFECT_DELAY } from "@/lib/model/operations/operation-rules";
import { isInStep } from "@/lib/model/operations/operation-steps";
import { isProblem } from "@/lib/model/problem";
import { acknowledgeIfAccepted } from "./acknowledgement";
import { storeChanges, type Changes } from "./outcomes";
import { allFinished, type Run } from "./send";
import { OPERATIONS_LOCK, type Observation, type Worker } from "./worker";

const CHANGES_PER_TRANSACTION = 250;

const confirmed: TargetChange = { outcome: "confirmed", detail: null, unchangedAt: null };

/**
 * After a call with no response, only a state change within the time window proves that it had an
 * effect.
 */
function afterNoResponse(target: Target, { state, isDone, readAt }: Observation): TargetChange {
  const { stateBefore, unchangedAt, sentAt } = target;
  if (stateBefore === null) return { outcome: "unknown" };
  const isTooLate = (time: number | null): boolean =>
    time !== null && time > (sentAt ?? 0) + MAX_EFFECT_DELAY;
  if (state === stateBefore) {
    const isNews = unchangedAt === null || (isTooLate(readAt) && !isTooLate(unchangedAt));
    return { outcome: "unknown", unchangedAt: isNews ? readAt : unchangedAt };
  }
  if (isTooLate(unchangedAt)) {
    const detail = "The call had no effect, and something else has changed this since.";
    return { outcome: "superseded", detail, unchangedAt: null };
  }
  return isDone ? confirmed : { outcome: "unknown", unchangedAt: null };
}

function conclusion(target: Target, found: Observation | TargetChange): TargetChange {
  const { outcome, detail, sentAt } = target;
  if ("outcome" in found) {
    const staysUnknown = outcome === "unknown" && found.outcome !== "confirmed";
    return staysUnknown ? { ...found, outcome } : found;
  }
  if (found.readAt < (sentAt ?? 0)) return { outcome };
  if (outcome === "unknown") return afterNoResponse(target, found);
  return found.isDone ? confirmed : { outcome, detail: found.detail ?? detail };
}

function differs(target: Target, change: TargetChange): boolean {
  const changed = { ...target, ...change };
  return (["outcome", "detail", "actionId", "unchangedAt"] as const).some(
    (column) => changed[column] !== target[column],
  );
}

/** During the read, a newer request may have ended a target or started a call of its own. */
async function storeUntouched(
  trx: Transaction,
  worker: Worker,
  account: string,
  changes: Changes,
): Promise<void> {
  const current = await currentTargets(
    trx,
    changes.map(([target]) => target),
  );
  const untouched = changes.filter(([{ position }]) => {
    const stored = current.get(position);
    return stored?.isSuperseded === 0 && stored.otherCalls === 0;
  });
  await storeChanges(trx, account, untouched);
  const done = untouched.flatMap(([target, { outcome }]) =>
    outcome === "confirmed" ? target : [],
  );
  if (done.length > 0) await worker.onConfirmed?.(trx, account, done);
}

export async function follow(run: Run, open: Target[], live: boolean): Promise<void> {
  const { job, step, worker } = run;
  if ("apply" in worker) return;
  const inAccount = async (account: string): Promise<void> => {
    const targets = open.filter(
      (target) => target.account === account && isInStep(step, target.position),
    );
    if (targets.length === 0) return;
    try {
      const foundOf = await worker.confirm(account, targets, live);
      const changes = targets.flatMap((target) => {
        const found = foundOf(target);
        const change = found && conclusion(target, found);
        return change && differs(target, change) ? [[target, change] as const] : [];
      });
      for (const batch of inBatches(changes, CHANGES_PER_TRANSACTION)) {
        await job.write(OPERATIONS_LOCK, async (trx) => {
          await storeUntouched(trx, worker, account, batch);
          await acknowledgeIfAccepted(trx, run.operation, batch, run.services.now());
        });
        await yieldToRequests();
      }
    } catch (error) {
      // A read that fails says nothing of the target, and is made again later.
      if (!isProblem(error)) throw error;
    }
  };
  await allFinished(run.operation.accounts.map(inAccount));
}
