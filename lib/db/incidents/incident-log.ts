import { appendActivity } from "@/lib/db/activity/activity";
import type { Transaction } from "@/lib/db/engine/database";
import type { NewIncidentEntry } from "@/lib/model/activity/activity";
import { followChanges } from "./incident-clocks";

/**
 * Every change to an incident passes through here, under the mirror's lock, once its rows in
 * `incidents` and `incidentTriage` are written.
 */
export async function logIncidentChanges(
  trx: Transaction,
  account: string,
  changes: readonly Omit<NewIncidentEntry, "account" | "subjectType">[],
): Promise<void> {
  const entries = changes.map((change): NewIncidentEntry => ({
    ...change,
    account,
    subjectType: "incident",
  }));
  appendActivity(trx, entries);
  await followChanges(trx, account, entries);
}
