// Keeps a case's title, severity, counts and clock in step with its incidents, in the transaction
// that changes them. Hold the mirror's lock.
import type { Updateable } from "kysely";
import { appendActivity } from "@/lib/db/activity/activity";
import { keyOf, rowsByIds } from "@/lib/db/engine/columns";
import type { Db, Transaction } from "@/lib/db/engine/database";
import { bumpRevision } from "@/lib/db/sync/revisions";
import type { Tables } from "@/lib/db/tables";
import type { Author, CaseEntry } from "@/lib/model/activity/activity";
import { caseList } from "@/lib/model/cases/case-list";
import { titleOf } from "@/lib/model/cases/title";
import type { RecordKey } from "@/lib/model/lists/list";
import { searchText } from "@/lib/model/search/fold";
import { readMembers } from "./case-members";
import { findCases, type CaseRow } from "./cases";

type Columns = Updateable<Tables["cases"]>;

/** Who changes a case, and when. `backfill` is as in the activity log. */
export interface CaseChange<By extends Author = Author> {
  at: number;
  by: By;
  backfill: boolean;
}

export async function updateCaseRow(
  trx: Transaction,
  { account, id }: RecordKey,
  columns: Columns,
): Promise<CaseRow> {
  await bumpRevision(trx, account, caseList.name);
  return trx
    .updateTable("cases")
    .set(columns)
    .where((where) => where.and({ account, id }))
    .returningAll()
    .executeTakeFirstOrThrow();
}

export function logCaseChange(
  trx: Transaction,
  { account, id, severity }: CaseRow,
  kind: CaseEntry["kind"],
  { at, by, backfill }: CaseChange,
  details: Omit<CaseEntry["facts"], "severity"> = {},
): void {
  const facts = { severity, ...details };
  appendActivity(trx, [
    { subjectType: "case", subjectId: id, account, kind, facts, time: at, by, backfill },
  ]);
}

const notDue = {
  dueAt: 0,
  dueKey: Number.MAX_SAFE_INTEGER,
  dueTarget: null,
  dueState: "none",
} as const;

/** Both come from an index, so a change to one incident does not read the whole case. */
async function progressOf(db: Db, { account, id }: RecordKey): Promise<Columns> {
  const open = db
    .selectFrom("incidents")
    .where((where) => where.and({ caseId: id, account }))
    .where("statusKey", "<>", "closed");
  const count = await open
    .select(({ fn }) => fn.countAll<number>().as("openIncidentCount"))
    .executeTakeFirstOrThrow();
  const due = await open
    .select(["dueAt", "dueKey", "dueTarget", "dueState"])
    .orderBy("dueKey")
    .limit(1)
    .executeTakeFirst();
  return { ...count, ...(due ?? notDue) };
}

async function summaryOf(db: Db, row: CaseRow): Promise<Columns & Pick<CaseRow, "severity">> {
  const { incidents, devices, worst, period } = await readMembers(db, row);
  const first = devices.filter(({ key }) => key === worst?.devices[0]);
  const hosts = [...new Set([...first, ...devices])].map(({ hostName }) => hostName);
  const title = row.chosenTitle ?? (worst ? titleOf(worst.summary, hosts) : row.title);
  const texts = incidents.flatMap(({ summary, user, because }) => [
    summary,
    user,
    ...because.map(({ value }) => value),
  ]);
  return {
    title,
    titleKey: keyOf(title),
    severity: worst?.severity ?? "unknown",
    threatScore: worst?.threatScore ?? null,
    rank: worst?.rank ?? 0,
    incidentCount: incidents.length,
    deviceCount: devices.length,
    ...(period ?? { firstAt: row.openedAt, lastAt: row.openedAt }),
    searchText: searchText([...new Set([`Case ${row.id}`, title, row.ticket, ...hosts, ...texts])]),
    ...(await progressOf(db, row)),
  };
}

/** After its incidents, its chosen title or its ticket were changed. A change raises its revision. */
export async function summarizeCase(
  trx: Transaction,
  row: CaseRow,
  { isChange = true }: { isChange?: boolean } = {},
): Promise<CaseRow> {
  const revision = row.revision + (isChange ? 1 : 0);
  return updateCaseRow(trx, row, { ...(await summaryOf(trx, row)), revision });
}

async function caseIdsOf(db: Db, account: string, ids: readonly string[]): Promise<string[]> {
  const members = await rowsByIds(db, "caseIncidents", account, ids);
  return [...new Set(members.map(({ caseId }) => caseId))];
}

/** After the status or the clocks of these incidents changed. */
export async function followProgress(
  trx: Transaction,
  account: string,
  incidentIds: readonly string[],
): Promise<void> {
  for (const id of await caseIdsOf(trx, account, incidentIds))
    await updateCaseRow(trx, { account, id }, await progressOf(trx, { account, id }));
}

/** After what these incidents say changed, such as a score or a host. */
export async function followContent(
  trx: Transaction,
  account: string,
  incidentIds: readonly string[],
  change: CaseChange,
): Promise<void> {
  const cases = await findCases(trx, account, await caseIdsOf(trx, account, incidentIds));
  for (const row of cases.values()) {
    const summary = await summaryOf(trx, row);
    // A count of occurrences may rise every minute, and must not keep anyone from closing the case.
    const matters = summary.severity !== row.severity || summary.deviceCount !== row.deviceCount;
    const revision = row.revision + (matters ? 1 : 0);
    const changed = await updateCaseRow(trx, row, { ...summary, revision });
    if (matters) logCaseChange(trx, changed, "case.changed", change);
  }
}
