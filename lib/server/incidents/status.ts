import { inTransaction, type Transaction } from "@/lib/db/engine/database";
import { indexComments } from "@/lib/db/incidents/incident-comments";
import {
  awaitAgain,
  findTriage,
  recordStatusChange,
  setDisposition,
  revertStatusChange,
} from "@/lib/db/incidents/incident-triage";
import type { IncidentStatus } from "@/lib/model/incidents/incident";
import type { RecordKey } from "@/lib/model/lists/list";
import type { Actor } from "@/lib/model/people/actor";
import type { Services } from "@/lib/server/core/services";
import { mirrorLock } from "@/lib/server/core/sync/resource";
import { storeReading } from "@/lib/server/core/sync/store";
import { hadNoEffect } from "@/lib/upstream/failure";
import type { SignedComment } from "@/lib/upstream/incidents/signature";
import { conflictOf, type Decision } from "./conflicts";
import { mirroredIncidents } from "./mirror";

interface StatusWrite {
  change: SignedComment & { status: IncidentStatus };
  decision: Decision;
  actor: Actor;
  /** Runs once it is certain that the call will be made. */
  beforeCall?: () => Promise<void>;
  /** Runs in the transaction that stores the upstream's response. */
  onStored?: (trx: Transaction) => Promise<void>;
}

/** `isShown`: the upstream's response had the new status, and so the mirror has it too. */
type StatusResult = { conflict: string } | { isShown: boolean; revision: number | undefined };

/** Call it inside `inTurn`. */
export async function sendStatus(
  { db, upstreams, now }: Services,
  key: RecordKey,
  { change, decision, actor, beforeCall, onStored }: StatusWrite,
): Promise<StatusResult> {
  const { incidents } = await upstreams.of(key.account);
  const locked = <Result>(work: (trx: Transaction) => Promise<Result>): Promise<Result> =>
    inTransaction(db, mirrorLock(key.account), work);
  const note = (trx: Transaction): Promise<number> =>
    recordStatusChange(trx, key, change, { ...decision, actor, at: now() });

  // Noted first, because a call that gets no response may have had its effect all the same.
  const { before, conflict, revision } = await locked(async (trx) => {
    const before = (await findTriage(trx, key.account, [key.id])).get(key.id);
    const conflict = conflictOf(before, "status", decision);
    return { before, conflict, revision: before && !conflict ? await note(trx) : undefined };
  });
  if (conflict) return { conflict };

  await beforeCall?.();
  const record = await incidents.setStatus(key.id, change).catch(async (error: unknown) => {
    if (before && revision !== undefined && hadNoEffect(error))
      await locked((trx) => revertStatusChange(trx, before, revision));
    throw error;
  });
  if (!record) {
    await locked((trx) => indexComments(trx, key, [change.text]));
    return { isShown: false, revision };
  }
  const reading = { records: [record], at: now(), source: "write" } as const;
  return locked(async (trx) => {
    await awaitAgain(trx, key, change, actor);
    await storeReading(trx, mirroredIncidents, key.account, reading);
    const made = revision ?? (await note(trx));
    await setDisposition(trx, key, change.disposition ?? null, now());
    await indexComments(trx, key, [change.text]);
    await onStored?.(trx);
    return { isShown: true, revision: made };
  });
}
