import { randomUUID } from "node:crypto";
import { sql, type Expression, type SelectQueryBuilder, type SqlBool } from "kysely";
import { insertAll } from "@/lib/db/engine/bulk-writes";
import { fromJson, withinScope } from "@/lib/db/engine/columns";
import { beforeCommit, isPostgres, type Db, type Transaction } from "@/lib/db/engine/database";
import type { Tables } from "@/lib/db/tables";
import {
  author,
  happening,
  type CaseEntry,
  type Entry,
  type IncidentEntry,
  type NewEntry,
} from "@/lib/model/activity/activity";
import type { RecordKey } from "@/lib/model/lists/list";
import { clockActor } from "@/lib/model/people/actor";
import { soleAccount, type AccountScope } from "@/lib/model/people/people";

type Row = Tables["activity"];

const unwritten = new WeakMap<Transaction, NewEntry[]>();

/**
 * The head's row stays locked until the commit, so positions become visible in order, and a reader
 * that has seen one can never miss a lower one. A sequence gives no such promise.
 */
async function write(trx: Transaction, entries: readonly NewEntry[]): Promise<void> {
  const { head } = await trx
    .updateTable("activityLog")
    .set({ head: sql`head + ${entries.length}` })
    .returning("head")
    .executeTakeFirstOrThrow();
  const rows = entries.map((entry, index): Row => ({
    position: head - entries.length + 1 + index,
    time: entry.time,
    account: entry.account,
    kind: entry.kind,
    subjectType: entry.subjectType,
    subjectId: entry.subjectId,
    author: JSON.stringify(entry.by),
    backfill: entry.backfill ? 1 : 0,
    facts: JSON.stringify(entry.facts),
  }));
  await insertAll(trx, "activity", rows);
}

/**
 * The entries are written as the transaction's last step, and it cannot read them back. So the
 * log's lock is held briefly, and by nobody who waits for another lock.
 */
export function appendActivity(trx: Transaction, entries: readonly NewEntry[]): void {
  if (entries.length === 0) return;
  const earlier = unwritten.get(trx);
  unwritten.set(trx, [...(earlier ?? []), ...entries]);
  if (!earlier) beforeCommit(trx, () => write(trx, unwritten.get(trx) ?? []));
}

/** Every entry up to `head` is committed. Read it before the entries. */
export function logState(db: Db): Promise<Tables["activityLog"]> {
  return db.selectFrom("activityLog").selectAll().executeTakeFirstOrThrow();
}

/** For a restored database. */
export async function startEpoch(db: Db, now: number): Promise<void> {
  await db
    .updateTable("activityLog")
    .set({ epoch: randomUUID(), restoredThrough: sql`head`, restoredAt: now })
    .execute();
  await db.updateTable("backfillBoundaries").set({ since: now }).execute();
}

async function inOrder(query: SelectQueryBuilder<Tables, "activity", object>): Promise<Entry[]> {
  const rows = await query.selectAll().orderBy("position").execute();
  return rows.map(({ subjectType, kind, facts, author: by, backfill, ...row }) => {
    const parsed: unknown = JSON.parse(facts);
    return {
      ...row,
      ...happening.parse({ subjectType, kind, facts: parsed }),
      by: fromJson(author, by),
      backfill: backfill === 1,
    };
  });
}

interface Range {
  scope: AccountScope;
  after: number;
  through: number;
  limit: number;
  subjectType?: Entry["subjectType"] | undefined;
  backfill?: Row["backfill"];
}

/**
 * The next positions of one account's live entries or backfill. Asked plainly, either planner may
 * walk the whole log by its key. A range for `backfill` leaves PostgreSQL only the index's order.
 */
function nextInLane(db: Db, account: string, range: Range): Expression<SqlBool> {
  const { backfill, after, subjectType, limit } = range;
  const lane = isPostgres(db)
    ? sql`where backfill between ${backfill} and ${backfill}`
    : sql`indexed by "activityByAccount" where backfill = ${backfill}`;
  const ofType = subjectType ? sql`and "subjectType" = ${subjectType}` : sql``;
  return sql`position in (
    select position from activity ${lane} and account = ${account} and position > ${after} ${ofType}
    order by backfill, position limit ${limit}
  )`;
}

/** Oldest first. */
export function readActivity(db: Db, range: Range): Promise<Entry[]> {
  const { scope, after, through, limit, subjectType, backfill } = range;
  const entries = db.selectFrom("activity").where("position", "<=", through);
  const account = soleAccount(scope);
  if (account !== null && backfill !== undefined)
    return inOrder(entries.where(nextInLane(db, account, range)));
  return inOrder(
    entries
      .where(withinScope(scope))
      .where((where) => where.and({ subjectType, backfill }))
      .where("position", ">", after)
      .limit(limit),
  );
}

/** Oldest first, including those that have left the feed. */
export async function incidentsActivity(
  db: Db,
  account: string,
  ids: readonly string[],
): Promise<IncidentEntry[]> {
  if (ids.length === 0) return [];
  const entries = await inOrder(
    db.selectFrom("activity").where("account", "=", account).where("subjectId", "in", ids),
  );
  return entries.filter((entry) => entry.subjectType === "incident");
}

export function incidentActivity(db: Db, { account, id }: RecordKey): Promise<IncidentEntry[]> {
  return incidentsActivity(db, account, [id]);
}

/**
 * Oldest first, with the entries of the cases that were merged into it. What Parapet linked by
 * itself is left out: there may be an entry for each incident, and the incidents say the same.
 */
export async function caseActivity(db: Db, { account, id }: RecordKey): Promise<CaseEntry[]> {
  const merged = await db
    .selectFrom("mergedCases")
    .select("id")
    .where((where) => where.and({ account, caseId: id }))
    .execute();
  const entries = await inOrder(
    db
      .selectFrom("activity")
      .where((where) => where.and({ account, subjectType: "case" }))
      .where("subjectId", "in", [id, ...merged.map((row) => row.id)])
      .where((where) =>
        where.not(where.and({ kind: "case.changed", author: JSON.stringify(clockActor) })),
      ),
  );
  return entries.filter((entry) => entry.subjectType === "case");
}
