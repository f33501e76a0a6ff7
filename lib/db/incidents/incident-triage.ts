// Parapet's own triage state for incidents. The `incidents` table has a copy, so that lists need no
// join. Write only in a transaction that holds the mirror's lock.
import type { Selectable, Updateable } from "kysely";
import { insertAll, upsert } from "@/lib/db/engine/bulk-writes";
import { inBatches, keyOf } from "@/lib/db/engine/columns";
import type { Db, Transaction } from "@/lib/db/engine/database";
import { bumpRevision } from "@/lib/db/sync/revisions";
import type { Tables } from "@/lib/db/tables";
import type { Assignment, Disposition, UpstreamIncident } from "@/lib/model/incidents/incident";
import { incidentList } from "@/lib/model/incidents/incident-list";
import type { RecordKey } from "@/lib/model/lists/list";
import { toIso } from "@/lib/model/time/time";

export type Triage = Selectable<Tables["incidentTriage"]>;

interface Change {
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
  "assignee" | "assigneeKey" | "disposition" | "revision"
>;

export function listColumnsOf(triage: Triage): ListColumns {
  const { assignee, disposition, statusRevision, assigneeRevision } = triage;
  return {
    assignee,
    assigneeKey: keyOf(assignee),
    disposition: disposition ?? "none",
    revision: Math.max(statusRevision, assigneeRevision),
  };
}

const untouched = {
  assignee: null,
  disposition: null,
  changedAt: null,
  changedBy: null,
  awaitedStatus: null,
  statusRevision: 0,
  statusBy: null,
  statusDecision: null,
  assigneeRevision: 0,
  assigneeBy: null,
  commentText: "",
};

/** Notes that these incidents were read from the upstream, and pairs each with its triage. */
export async function recordSeen<Seen extends UpstreamIncident>(
  trx: Transaction,
  account: string,
  incidents: readonly Seen[],
  at: number,
): Promise<[Seen, Triage][]> {
  const ids = incidents.map(({ id }) => id);
  const stored = await findTriage(trx, account, ids);
  let revision: number | undefined;
  async function afterReading({ id, status }: Seen): Promise<Triage> {
    const triage = stored.get(id);
    if (!triage) return { account, id, firstSeenAt: at, status, ...untouched };
    if (triage.status === status) return triage;
    // A disposition says why it was closed, and so ends when it is reopened.
    const moved = { ...triage, status, awaitedStatus: null, disposition: null };
    if (status === triage.awaitedStatus) return moved;
    revision ??= await bumpRevision(trx, account, incidentList.name);
    return { ...moved, statusRevision: revision, statusBy: null, statusDecision: null };
  }
  const pairs: [Seen, Triage][] = [];
  for (const incident of incidents) pairs.push([incident, await afterReading(incident)]);
  const changed = pairs.map(([, triage]) => triage).filter((one) => one !== stored.get(one.id));
  await upsert(trx, "incidentTriage", changed);
  return pairs;
}

/** Returns the revision that the change made. */
async function change(
  trx: Transaction,
  account: string,
  ids: string[],
  { at, by }: Change,
  triage: (revision: number) => Updateable<Tables["incidentTriage"]>,
  copy: Partial<ListColumns> = {},
): Promise<number> {
  const revision = await bumpRevision(trx, account, incidentList.name);
  await trx
    .updateTable("incidentTriage")
    .set({ ...triage(revision), changedAt: at, changedBy: by })
    .where("account", "=", account)
    .where("id", "in", ids)
    .execute();
  await trx
    .updateTable("incidents")
    .set({ ...copy, revision })
    .where("account", "=", account)
    .where("id", "in", ids)
    .execute();
  return revision;
}

/** For a status that a person is about to send. Returns the incident's new revision. */
export async function recordStatusChange(
  trx: Transaction,
  { account, id }: RecordKey,
  status: string,
  made: Change & { id?: string | undefined },
): Promise<number> {
  const stored = (await findTriage(trx, account, [id])).get(id);
  return change(trx, account, [id], made, (statusRevision) => ({
    statusRevision,
    statusBy: made.by,
    statusDecision: made.id ?? null,
    awaitedStatus: stored?.status === status ? null : status,
  }));
}

/** Reverts a status change that certainly did not reach the vendor. Later changes are kept. */
export async function revertStatusChange(
  trx: Transaction,
  before: Triage,
  revision: number,
): Promise<void> {
  const { account, id, awaitedStatus, statusRevision, statusBy, statusDecision } = before;
  const stored = (await findTriage(trx, account, [id])).get(id);
  if (stored?.statusRevision !== revision || stored.status !== before.status) return;
  const { changedAt, changedBy } = stored.assigneeRevision > revision ? stored : before;
  const restored = {
    awaitedStatus,
    statusRevision,
    statusBy,
    statusDecision,
    changedAt,
    changedBy,
  };
  await upsert(trx, "incidentTriage", [{ ...stored, ...restored }]);
}

/** Returns the incidents' new revision. */
export async function setAssignee(
  trx: Transaction,
  account: string,
  ids: string[],
  assignee: string | null,
  made: Change,
): Promise<number | undefined> {
  if (ids.length === 0) return undefined;
  const before = [...(await findTriage(trx, account, ids)).values()];
  const revision = await change(
    trx,
    account,
    ids,
    made,
    (assigneeRevision) => ({ assignee, assigneeRevision, assigneeBy: made.by }),
    { assignee, assigneeKey: keyOf(assignee) },
  );
  const assignment = { account, revision, assignedAt: made.at, assignedBy: made.by, assignee };
  const changed = before.filter((triage) => triage.assignee !== assignee);
  await insertAll(
    trx,
    "incidentAssignments",
    changed.map(({ id }) => ({ ...assignment, id })),
  );
  return revision;
}

export async function assignmentsOf(db: Db, { account, id }: RecordKey): Promise<Assignment[]> {
  const rows = await db
    .selectFrom("incidentAssignments")
    .selectAll()
    .where((where) => where.and({ account, id }))
    .orderBy("revision")
    .execute();
  return rows.map(({ assignedAt, assignedBy, assignee }) => ({
    timestamp: toIso(assignedAt),
    by: assignedBy,
    assignee,
  }));
}

/** Does nothing to an incident that is open. */
export async function setDisposition(
  trx: Transaction,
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
  await bumpRevision(trx, account, incidentList.name);
}
