// Parapet's own triage state for incidents. The `incidents` table has a copy, so that lists need no
// join. Write only in a transaction that holds the mirror's lock.
import type { Selectable, Updateable } from "kysely";
import { z } from "zod";
import { upsert } from "@/lib/db/engine/bulk-writes";
import { fromJson, keyOf, rowsByIds } from "@/lib/db/engine/columns";
import type { Db, Transaction } from "@/lib/db/engine/database";
import { bumpRevision } from "@/lib/db/sync/revisions";
import type { Tables } from "@/lib/db/tables";
import { author, factsOf, type IncidentFacts } from "@/lib/model/activity/activity";
import {
  disposition,
  type Disposition,
  type UpstreamIncident,
} from "@/lib/model/incidents/incident";
import { incidentList } from "@/lib/model/incidents/incident-list";
import type { RecordKey } from "@/lib/model/lists/list";
import type { Actor } from "@/lib/model/people/actor";
import { logIncidentChanges } from "./incident-log";

export type Triage = Selectable<Tables["incidentTriage"]>;

interface Change {
  at: number;
  /** The person who answers for it, which is the owner if a delegate acts. */
  by: string;
  actor: Actor;
}

const sentChange = z.object({ by: author, disposition: disposition.nullable() });

/** Who sent the change that has not been read back yet, and with which disposition. */
export function sentChangeOf(triage: Triage): z.infer<typeof sentChange> | null {
  return triage.sentChange === null ? null : fromJson(sentChange, triage.sentChange);
}

export async function findTriage(
  db: Db,
  account: string,
  ids: readonly string[],
): Promise<Map<string, Triage>> {
  return new Map((await rowsByIds(db, "incidentTriage", account, ids)).map((row) => [row.id, row]));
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
  sentChange: null,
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
    const moved = { ...triage, status, awaitedStatus: null, sentChange: null, disposition: null };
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

interface NewStatus {
  status: string;
  disposition?: Disposition | undefined;
}

function awaiting(
  stored: Triage | undefined,
  { status, disposition }: NewStatus,
  by: Actor,
): Pick<Triage, "awaitedStatus" | "sentChange"> {
  return {
    awaitedStatus: stored?.status === status ? null : status,
    sentChange: JSON.stringify({ by, disposition: disposition ?? null }),
  };
}

/** For a status that a person is about to send. Returns the incident's new revision. */
export async function recordStatusChange(
  trx: Transaction,
  { account, id }: RecordKey,
  sent: NewStatus,
  made: Change & { id?: string | undefined },
): Promise<number> {
  const stored = (await findTriage(trx, account, [id])).get(id);
  return change(trx, account, [id], made, (statusRevision) => ({
    statusRevision,
    statusBy: made.by,
    statusDecision: made.id ?? null,
    ...awaiting(stored, sent, made.actor),
  }));
}

/** For a status that the vendor has accepted. A reading of another, during the call, ended the wait. */
export async function awaitAgain(
  trx: Transaction,
  { account, id }: RecordKey,
  sent: NewStatus,
  by: Actor,
): Promise<void> {
  const stored = (await findTriage(trx, account, [id])).get(id);
  if (!stored || [stored.status, stored.awaitedStatus].includes(sent.status)) return;
  await upsert(trx, "incidentTriage", [{ ...stored, ...awaiting(stored, sent, by) }]);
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
    sentChange: before.sentChange,
    statusRevision,
    statusBy,
    statusDecision,
    changedAt,
    changedBy,
  };
  await upsert(trx, "incidentTriage", [{ ...stored, ...restored }]);
}

async function snapshotsOf(
  db: Db,
  account: string,
  ids: string[],
): Promise<(IncidentFacts & { id: string })[]> {
  const rows = await db
    .selectFrom("incidents")
    .select(["id", "status", "severity", "threatScore", "assignee", "disposition", "summary"])
    .where("account", "=", account)
    .where("id", "in", ids)
    .execute();
  return rows.map((row) => ({
    ...row,
    disposition: row.disposition === "none" ? null : row.disposition,
  }));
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
  const before = await snapshotsOf(trx, account, ids);
  const revision = await change(
    trx,
    account,
    ids,
    made,
    (assigneeRevision) => ({ assignee, assigneeRevision, assigneeBy: made.by }),
    { assignee, assigneeKey: keyOf(assignee) },
  );
  await logIncidentChanges(
    trx,
    account,
    before
      .filter((incident) => incident.assignee !== assignee)
      .map((incident) => ({
        kind: "incident.assigned",
        subjectId: incident.id,
        time: made.at,
        by: made.actor,
        backfill: false,
        facts: factsOf({ ...incident, assignee }, incident),
      })),
  );
  return revision;
}

/**
 * Does nothing to an incident that is open. It is an entry of its own only if it was sent for an
 * incident that was closed already. Otherwise the entry of the closing has it.
 */
export async function setDisposition(
  trx: Transaction,
  { account, id }: RecordKey,
  disposition: Disposition | null,
  now: number,
): Promise<void> {
  const [before] = await snapshotsOf(trx, account, [id]);
  if (before?.status !== "closed" || before.disposition === disposition) return;
  const triage = (await findTriage(trx, account, [id])).get(id);
  const sent = triage && sentChangeOf(triage);
  const isSent = sent?.disposition === disposition;
  await trx
    .updateTable("incidents")
    .set({ disposition: disposition ?? "none" })
    .where((where) => where.and({ account, id }))
    .execute();
  await trx
    .updateTable("incidentTriage")
    .set({ disposition, ...(isSent && { sentChange: null }) })
    .where((where) => where.and({ account, id }))
    .execute();
  await bumpRevision(trx, account, incidentList.name);
  if (!isSent) return;
  const facts = factsOf({ ...before, disposition }, before);
  await logIncidentChanges(trx, account, [
    { kind: "incident.changed", subjectId: id, time: now, by: sent.by, backfill: false, facts },
  ]);
}
