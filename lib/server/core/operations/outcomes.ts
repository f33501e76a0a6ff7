// Stores target outcomes. This is where a newer change supersedes older requests for the same
// subject.
import { inTransaction, type Db, type Transaction } from "@/lib/db/engine/database";
import {
  changeTargets,
  currentTargets,
  supersedeTargets,
  type Target,
  type TargetChange,
} from "@/lib/db/operations/operation-targets";
import { noteProgress } from "@/lib/db/operations/operations";
import type { Outcome } from "@/lib/model/operations/operation";
import { subjectKey, type Aspect } from "@/lib/model/operations/operation-rules";
import { OPERATIONS_LOCK } from "./worker";

export const SUPERSEDED = "A newer operation on the same thing has superseded this.";

export type Changes = readonly (readonly [Target, TargetChange])[];

/** All of one operation and one account. */
export async function storeChanges(
  trx: Transaction,
  account: string,
  changes: Changes,
): Promise<void> {
  const alike = new Map<string, { change: TargetChange; targets: Target[] }>();
  for (const [target, change] of changes) {
    const group = alike.get(JSON.stringify(change)) ?? { change, targets: [] };
    group.targets.push(target);
    alike.set(JSON.stringify(change), group);
  }
  for (const { change, targets } of alike.values()) await changeTargets(trx, targets, change);
  if (changes.length > 0) await noteProgress(trx, [account]);
}

const onceSuperseded: Partial<Record<Outcome, Outcome>> = {
  pending: "cancelled",
  sent: "superseded",
  unknown: "superseded",
};

/** For targets that were sending. A call that surely had no effect supersedes nothing. */
export async function storeResults(
  trx: Transaction,
  account: string,
  results: Changes,
): Promise<void> {
  const newerId = results[0]?.[0].operationId;
  if (newerId === undefined) return;
  const current = await currentTargets(
    trx,
    results.map(([target]) => target),
  );
  const changes = results.map(([target, change]) => {
    const stored = current.get(target.position);
    const outcome = stored?.isSuperseded ? onceSuperseded[change.outcome] : undefined;
    return [
      target,
      stored && outcome ? { ...change, outcome, detail: stored.detail } : change,
    ] as const;
  });
  await storeChanges(trx, account, changes);
  const subjects = results
    .filter(([, { outcome }]) => ["sent", "unknown", "confirmed"].includes(outcome))
    .flatMap(([{ subject }]) => subject ?? []);
  await supersedeTargets(trx, account, subjects, { detail: SUPERSEDED, newerId });
}

/**
 * For a change that is no operation, such as a person's to one incident: ends every open target on
 * that aspect of the records. In a transaction, call it before taking a mirror's lock.
 */
export function supersede(
  db: Db,
  { account, aspect, ids }: { account: string; aspect: Aspect; ids: readonly string[] },
  detail: string,
): Promise<void> {
  const subjects = ids.map((id) => subjectKey(aspect, id));
  return inTransaction(db, OPERATIONS_LOCK, async (trx) => {
    if ((await supersedeTargets(trx, account, subjects, { detail })) > 0)
      await noteProgress(trx, [account]);
  });
}
