// Opens, grows and merges cases, for people and for Parapet alike. Hold the mirror's lock. Whether
// a change is allowed is for the caller to decide.
import { sql } from "kysely";
import { upsert } from "@/lib/db/engine/bulk-writes";
import { inBatches, keyOf } from "@/lib/db/engine/columns";
import type { Transaction } from "@/lib/db/engine/database";
import { acknowledgeAll } from "@/lib/db/incidents/incident-clocks";
import { setAssignee } from "@/lib/db/incidents/incident-triage";
import { findIncidents } from "@/lib/db/incidents/incidents";
import { bumpRevision } from "@/lib/db/sync/revisions";
import type { Reason } from "@/lib/model/cases/reason";
import { isWorse, type Severity } from "@/lib/model/incidents/incident";
import { incidentList } from "@/lib/model/incidents/incident-list";
import type { RecordKey } from "@/lib/model/lists/list";
import type { Actor } from "@/lib/model/people/actor";
import { logCaseChange, summarizeCase, updateCaseRow, type CaseChange } from "./case-summary";
import { findCase, findMemberships, openIncidentIds, type CaseRow } from "./cases";

export interface NewMember {
  id: string;
  because: readonly Reason[];
}

type Change = CaseChange<Actor>;

const MAX_REASONS = 12;

/** One for each value, and a firm one before one by text. A person's always has room. */
function distinct(reasons: readonly Reason[]): Reason[] {
  const kept = new Map<string, Reason>();
  for (const reason of reasons) {
    const key = `${reason.kind} ${reason.value}`;
    const earlier = kept.get(key);
    const hasRoom = kept.size < MAX_REASONS || reason.kind === "person";
    if (earlier ? earlier.byText && !reason.byText : hasRoom) kept.set(key, reason);
  }
  return [...kept.values()];
}

async function storedCase(trx: Transaction, key: RecordKey): Promise<CaseRow> {
  const row = await findCase(trx, key);
  if (!row) throw new Error(`There is no case ${key.id}`);
  return row;
}

async function copyCaseId(
  trx: Transaction,
  account: string,
  ids: readonly string[],
  caseId: string,
): Promise<void> {
  for (const batch of inBatches(ids)) {
    await trx
      .updateTable("incidents")
      .set({ caseId })
      .where("account", "=", account)
      .where("id", "in", batch)
      .execute();
  }
  if (ids.length > 0) await bumpRevision(trx, account, incidentList.name);
}

/** Gives the case's assignee those of these open incidents that nobody has. */
async function passOnAssignee(
  trx: Transaction,
  { account, assignee }: CaseRow,
  ids: readonly string[],
  { at, by }: Change,
): Promise<void> {
  if (assignee === null) return;
  const free = (await findIncidents(trx, account, ids))
    .filter((incident) => incident.assignee === null && incident.status !== "closed")
    .map(({ id }) => id);
  const made = { at, by: by.kind === "person" ? by.name : assignee, actor: by };
  await setAssignee(trx, account, free, assignee, made);
}

/** Those that are no worse than what a person has acknowledged in this case. */
async function coveredIds(trx: Transaction, row: CaseRow, ids: string[]): Promise<Set<string>> {
  const known = row.acknowledgedSeverity;
  if (known === null) return new Set();
  const incidents = await findIncidents(trx, row.account, ids);
  return new Set(incidents.filter((one) => !isWorse(one.severity, known)).map(({ id }) => id));
}

/** Returns the ids of those that are new to the case. */
async function join(
  trx: Transaction,
  row: CaseRow,
  members: readonly NewMember[],
  change: Change,
): Promise<string[]> {
  const { account, id: caseId } = row;
  const { at, by } = change;
  const reasons = new Map<string, Reason[]>();
  for (const { id, because } of members) reasons.set(id, [...(reasons.get(id) ?? []), ...because]);
  const ids = [...reasons.keys()];
  const stored = await findMemberships(trx, account, ids);
  if ([...stored.values()].some((one) => one.caseId !== caseId))
    throw new Error(`An incident for case ${caseId} is in another case`);
  const added = ids.filter((id) => !stored.has(id));
  const covered = await coveredIds(trx, row, added);
  await upsert(
    trx,
    "caseIncidents",
    Array.from(reasons, ([id, because]) => ({
      account,
      id,
      caseId,
      reasons: JSON.stringify(distinct([...(stored.get(id)?.because ?? []), ...because])),
      addedAt: at,
      addedBy: by.kind === "person" ? by.name : null,
      quiet: covered.has(id) ? (1 as const) : (0 as const),
    })),
    { insertOnly: ["addedAt", "addedBy", "quiet"] },
  );
  await copyCaseId(trx, account, added, caseId);
  await acknowledgeAll(trx, account, [...covered], { at, by: row.acknowledgedBy }, at);
  await passOnAssignee(trx, row, added, change);
  return added;
}

/** The counter's row stays locked until the commit, so an older case has a lower number. */
async function nextNumber(trx: Transaction): Promise<number> {
  const { value } = await trx
    .insertInto("counters")
    .values({ name: "cases", value: 1 })
    .onConflict((conflict) =>
      conflict.column("name").doUpdateSet({ value: sql`counters.value + 1` }),
    )
    .returning("value")
    .executeTakeFirstOrThrow();
  return value;
}

interface NewCase {
  members: readonly NewMember[];
  title?: string | undefined;
  continues?: string | undefined;
  follows?: string | undefined;
}

/** None of the incidents may be in a case. */
export async function openCase(
  trx: Transaction,
  account: string,
  { members, title, continues, follows }: NewCase,
  change: Change,
): Promise<CaseRow> {
  const number = await nextNumber(trx);
  const empty = await trx
    .insertInto("cases")
    .values({
      account,
      id: String(number),
      number,
      revision: 0,
      status: "open",
      chosenTitle: title ?? null,
      openedAt: change.at,
      continues: continues ?? null,
      follows: follows ?? null,
      searchText: "",
    })
    .returningAll()
    .executeTakeFirstOrThrow();
  await join(trx, empty, members, change);
  const row = await summarizeCase(trx, empty);
  logCaseChange(trx, row, "case.opened", change);
  return row;
}

/**
 * One that is in the case already gains the reasons. None may be in another case. This reads the
 * whole case, so call it once for a batch.
 */
export async function addToCase(
  trx: Transaction,
  key: RecordKey,
  members: readonly NewMember[],
  change: Change,
): Promise<CaseRow> {
  const before = await storedCase(trx, key);
  const added = await join(trx, before, members, change);
  const row = await summarizeCase(trx, before, { isChange: added.length > 0 });
  if (added.length > 0) logCaseChange(trx, row, "case.changed", change, { added });
  return row;
}

/** Also remembers it, so that Parapet does not link them to this case again. */
export async function takeOutOfCase(
  trx: Transaction,
  before: CaseRow,
  removed: string[],
  change: Change,
): Promise<CaseRow> {
  const { account, id: caseId } = before;
  await trx
    .deleteFrom("caseIncidents")
    .where((where) => where.and({ account, caseId }))
    .where("id", "in", removed)
    .execute();
  await trx
    .insertInto("caseRemovals")
    .values(removed.map((id) => ({ account, id, caseId })))
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  await copyCaseId(trx, account, removed, "");
  const row = await summarizeCase(trx, before);
  logCaseChange(trx, row, "case.changed", change, { removed });
  return row;
}

function worstOf(a: Severity | null, b: Severity | null): Severity | null {
  return a === null || (b !== null && isWorse(b, a)) ? b : a;
}

/** Moves all that refers to one case to another, and deletes the first. */
async function redirect(trx: Transaction, { account, id }: RecordKey, into: string): Promise<void> {
  for (const table of ["caseIncidents", "mergedCases", "incidents"] as const) {
    await trx
      .updateTable(table)
      .set({ caseId: into })
      .where((where) => where.and({ account, caseId: id }))
      .execute();
  }
  await sql`insert into "caseRemovals" (account, id, "caseId")
    select account, id, ${into} from "caseRemovals" where account = ${account} and "caseId" = ${id}
    on conflict do nothing`.execute(trx);
  await sql`insert into "caseTicks" (account, "caseId", step, subjects, "tickedAt", "tickedBy")
    select account, ${into}, step, subjects, "tickedAt", "tickedBy" from "caseTicks"
    where account = ${account} and "caseId" = ${id}
    on conflict do nothing`.execute(trx);
  for (const link of ["continues", "follows"] as const) {
    await trx
      .updateTable("cases")
      .set(link, sql`nullif(${into}, id)`)
      .where("account", "=", account)
      .where(link, "=", id)
      .execute();
  }
  await trx.insertInto("mergedCases").values({ account, id, caseId: into }).execute();
  await trx
    .deleteFrom("cases")
    .where((where) => where.and({ account, id }))
    .execute();
  await bumpRevision(trx, account, incidentList.name);
}

/** The older survives, and takes the other's assignee, title and ticket where it has none. */
export async function mergeCases(
  trx: Transaction,
  account: string,
  ids: readonly [string, string],
  change: Change,
): Promise<CaseRow> {
  const one = await storedCase(trx, { account, id: ids[0] });
  const other = await storedCase(trx, { account, id: ids[1] });
  if (one.id === other.id) return one;
  const [older, newer] = one.number < other.number ? [one, other] : [other, one];
  await redirect(trx, newer, older.id);

  const either = <Column extends keyof CaseRow>(column: Column): CaseRow[Column] =>
    older[column] ?? newer[column];
  const earlierCase = (link: "continues" | "follows"): string | null =>
    [older[link], newer[link]].find((id) => id !== null && id !== older.id && id !== newer.id) ??
    null;
  const joined = await updateCaseRow(trx, older, {
    // Higher than both, so that no revision that was shown for either is still good.
    revision: Math.max(older.revision, newer.revision),
    chosenTitle: either("chosenTitle"),
    assignee: either("assignee"),
    assigneeKey: keyOf(either("assignee")),
    ticket: either("ticket"),
    ticketKey: keyOf(either("ticket")),
    acknowledgedAt: either("acknowledgedAt"),
    acknowledgedBy: either("acknowledgedBy"),
    acknowledgedSeverity: worstOf(older.acknowledgedSeverity, newer.acknowledgedSeverity),
    announcedSeverity: worstOf(older.announcedSeverity, newer.announcedSeverity),
    announcedTicket: either("announcedTicket"),
    continues: earlierCase("continues"),
    follows: earlierCase("follows"),
  });
  if (older.assignee !== newer.assignee)
    await passOnAssignee(trx, joined, await openIncidentIds(trx, joined), change);
  const row = await summarizeCase(trx, joined);
  logCaseChange(trx, newer, "case.merged", change, { into: row.id });
  logCaseChange(trx, row, "case.changed", change);
  return row;
}

/** Work on a case counts for the incidents that it has at that time. */
export async function acknowledgeCase(
  trx: Transaction,
  key: RecordKey,
  { at, by }: { at: number; by: string },
): Promise<void> {
  const row = await storedCase(trx, key);
  await updateCaseRow(trx, row, {
    acknowledgedAt: row.acknowledgedAt ?? at,
    acknowledgedBy: row.acknowledgedBy ?? by,
    acknowledgedSeverity: row.severity,
  });
  await acknowledgeAll(trx, row.account, await openIncidentIds(trx, row), { at, by }, at);
}
