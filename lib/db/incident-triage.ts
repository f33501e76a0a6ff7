// What people made of incidents. The `incidents` table has a copy of it, so that lists need no join.
// Write only in a transaction that holds the mirror's lock.
import type { Selectable } from "kysely";
import type { Disposition, UpstreamIncident } from "@/lib/model/incident";
import { incidentList } from "@/lib/model/incident-list";
import type { RecordKey } from "@/lib/model/list";
import { upsert } from "./bulk-writes";
import { inBatches, keyOf } from "./columns";
import type { Db } from "./engines";
import { raiseRevision } from "./revisions";
import type { Tables } from "./tables";

export type Triage = Selectable<Tables["incidentTriage"]>;

export interface Change {
  at: number;
  by: string;
}

export async function findTriage(
  db: Db,
  account: string,
  ids: readonly string[],
): Promise<Map<string, Triage>> {
  const found = new Map<string, Triage>();
  for (const batch of inBatches(ids)) {
    const rows = await db
      .selectFrom("incidentTriage")
      .selectAll()
      .where("account", "=", account)
      .where("id", "in", batch)
      .execute();
    for (const row of rows) found.set(row.id, row);
  }
  return found;
}

type ListColumns = Pick<
  Selectable<Tables["incidents"]>,
  "assignee" | "assigneeKey" | "disposition"
>;

export function listColumnsOf({ assignee, disposition }: Triage): ListColumns {
  return { assignee, assigneeKey: keyOf(assignee), disposition: disposition ?? "none" };
}

/** Notes that these incidents were read from the upstream, and pairs each with its triage. */
export async function noteSeen<Seen extends UpstreamIncident>(
  trx: Db,
  account: string,
  incidents: readonly Seen[],
  at: number,
): Promise<[Seen, Triage][]> {
  const ids = incidents.map(({ id }) => id);
  const stored = await findTriage(trx, account, ids);
  const untouched = { assignee: null, disposition: null, changedAt: null, changedBy: null };
  const pairs = incidents.map((incident): [Seen, Triage] => {
    const { id, status } = incident;
    const triage = stored.get(id) ?? { account, id, firstSeenAt: at, ...untouched };
    // A disposition says why it was closed, and so ends when it is reopened.
    const isReopened = status !== "closed" && triage.disposition !== null;
    return [incident, isReopened ? { ...triage, disposition: null } : triage];
  });
  const changed = pairs.map(([, triage]) => triage).filter((one) => one !== stored.get(one.id));
  await upsert(trx, "incidentTriage", changed);
  return pairs;
}

/** Notes that a person changed these incidents. */
export async function noteChange(
  trx: Db,
  account: string,
  ids: string[],
  { at, by }: Change,
): Promise<void> {
  await trx
    .updateTable("incidentTriage")
    .set({ changedAt: at, changedBy: by })
    .where("account", "=", account)
    .where("id", "in", ids)
    .execute();
}

/** Returns the ids of the incidents that the mirror holds. */
export async function setAssignee(
  trx: Db,
  account: string,
  ids: string[],
  assignee: string | null,
): Promise<string[]> {
  const rows = await trx
    .updateTable("incidents")
    .set({ assignee, assigneeKey: keyOf(assignee) })
    .where("account", "=", account)
    .where("id", "in", ids)
    .returning("id")
    .execute();
  const assigned = rows.map(({ id }) => id);
  if (assigned.length === 0) return [];
  await trx
    .updateTable("incidentTriage")
    .set({ assignee })
    .where("account", "=", account)
    .where("id", "in", assigned)
    .execute();
  await raiseRevision(trx, account, incidentList.name);
  return assigned;
}

/** Does nothing to an incident that is open. */
export async function setDisposition(
  trx: Db,
  { account, id }: RecordKey,
  disposition: Disposition | null,
): Promise<void> {
  const { numUpdatedRows } = await trx
    .updateTable("incidents")
    .set({ disposition: disposition ?? "none" })
    .where((where) => where.and({ account, id, statusKey: "closed" }))
    .where("disposition", "<>", disposition ?? "none")
    .executeTakeFirst();
  if (numUpdatedRows === 0n) return;
  await trx
    .updateTable("incidentTriage")
    .set({ disposition })
    .where((where) => where.and({ account, id }))
    .execute();
  await raiseRevision(trx, account, incidentList.name);
}
