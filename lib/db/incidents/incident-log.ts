import { appendActivity } from "@/lib/db/activity/activity";
import { followContent, followProgress } from "@/lib/db/cases/case-summary";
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
  const moved = entries.filter(({ kind }) =>
    ["incident.closed", "incident.reopened"].includes(kind),
  );
  await followProgress(
    trx,
    account,
    moved.map(({ subjectId }) => subjectId),
  );
  const altered = entries.filter(({ facts }) => facts.contentChanged);
  const last = altered.at(-1);
  if (!last) return;
  const backfill = altered.every((entry) => entry.backfill);
  const ids = altered.map(({ subjectId }) => subjectId);
  await followContent(trx, account, ids, { at: last.time, by: last.by, backfill });
}
