import { acknowledgeCase } from "@/lib/db/cases/case-writes";
import { findCase, openIncidentIds } from "@/lib/db/cases/cases";
import { inTransaction, type Transaction } from "@/lib/db/engine/database";
import { acknowledge, acknowledgeAll } from "@/lib/db/incidents/incident-clocks";
import { hasOtherAccepted } from "@/lib/db/operations/operation-targets";
import { operationActor } from "@/lib/db/operations/operations";
import type { RecordKey } from "@/lib/model/lists/list";
import type { Operation } from "@/lib/model/operations/operation";
import { mirrorLock } from "@/lib/server/core/sync/resource";
import type { Changes } from "./outcomes";

/** The incident that it was requested from, if any. */
function incidentOf({ kind, options, account }: Operation): RecordKey | undefined {
  if (kind === "contain") return { account: options.incidentAccount, id: options.incidentId };
  const id = kind === "action" || kind === "scan" ? options.incidentId : null;
  return id && account ? { account, id } : undefined;
}

/** An incident that has joined the case since the request was not part of what the person saw. */
async function acknowledgeReviewed(
  trx: Transaction,
  key: RecordKey,
  incidentIds: readonly string[],
  act: { at: number; by: string },
  now: number,
): Promise<void> {
  const reviewed = new Set(incidentIds);
  const row = await findCase(trx, key);
  if (row && (await openIncidentIds(trx, row)).every((id) => reviewed.has(id)))
    await acknowledgeCase(trx, row, act);
  else await acknowledgeAll(trx, key.account, incidentIds, act, now);
}

/** A person's response to an incident acknowledges it, once the vendor has accepted a part of it. */
export async function acknowledgeIfAccepted(
  trx: Transaction,
  operation: Operation,
  changes: Changes,
  now: number,
): Promise<void> {
  const incident = incidentOf(operation);
  const [target] = changes.find(([, { outcome }]) => ["sent", "confirmed"].includes(outcome)) ?? [];
  if (!incident || !target) return;
  const { account } = incident;
  const contained = operation.kind === "contain" ? operation.options.case : undefined;
  // A case may have a thousand incidents, so it is acknowledged once and not at every target.
  const positions = changes.map(([{ position }]) => position);
  if (contained && (await hasOtherAccepted(trx, operation.id, positions))) return;
  const actor = await operationActor(trx, operation.id);
  if (actor.kind !== "person") return;
  const act = { at: target.sentAt ?? now, by: actor.name };
  await inTransaction(trx, mirrorLock(account), () =>
    contained
      ? acknowledgeReviewed(trx, { account, id: contained.id }, contained.incidents, act, now)
      : acknowledge(trx, incident, act, now),
  );
}
