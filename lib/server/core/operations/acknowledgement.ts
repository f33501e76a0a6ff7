import { inTransaction, type Transaction } from "@/lib/db/engine/database";
import { acknowledge } from "@/lib/db/incidents/incident-clocks";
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
  const actor = await operationActor(trx, operation.id);
  if (actor.kind !== "person") return;
  await inTransaction(trx, mirrorLock(incident.account), () =>
    acknowledge(trx, incident, { at: target.sentAt ?? now, by: actor.name }, now),
  );
}
