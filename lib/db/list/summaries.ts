// Histograms and groups: the rows that a list query matches, counted by time or by a field.
import { sql, type Expression } from "kysely";
import type { Group } from "@/lib/model/list-summaries";
import { toIso } from "@/lib/model/time";
import type { ListQuery } from "./query";
import { countableSql } from "./source";

function column({ source }: ListQuery<unknown>, field: string | undefined): Expression<unknown> {
  const place = countableSql(source, field ?? "breakdown");
  if ("terms" in place)
    throw new Error(`${String(field)} has several values, and cannot be summed by`);
  return sql.ref(place.column);
}

/** Each matching row's key, time, and part of the breakdown. */
function points(query: ListQuery<unknown>, ...more: Expression<unknown>[]): Expression<unknown> {
  const time = sql`${column(query, "after")} as at`;
  const part = sql`${column(query, query.source.list.breakdown)} as part`;
  return sql`(select account, id, ${sql.join([time, part, ...more])} ${query.matching()}) as point`;
}

export async function earliestTime(query: ListQuery<unknown>): Promise<number | null> {
  const statement = sql<{ at: number | null }>`select min(at) as at from ${points(query)}`;
  return (await statement.execute(query.db)).rows[0]?.at ?? null;
}

export interface BucketCount {
  /** Counted from 0; -1 for a record that is in none. */
  bucket: number;
  part: string;
  count: number;
}

export async function countByTime(
  query: ListQuery<unknown>,
  from: number,
  to: number,
  step: number,
): Promise<BucketCount[]> {
  // Literals, because SQLite binds every number as a float and would not divide whole.
  const [start, end, width] = [from, to, step].map((value) => sql.lit(value));
  const { rows } = await sql<BucketCount>`
    select case when at >= ${start} and at < ${end} then (at - ${start}) / ${width} else -1 end as bucket,
      part, count(*) as count
    from ${points(query)} group by 1, 2
  `.execute(query.db);
  return rows;
}

/** The matching rows again, once for each value that they have in a field. */
function valuesIn(query: ListQuery<unknown>, field: string): Expression<unknown> {
  const place = countableSql(query.source, field);
  if ("column" in place) {
    const value = sql`${sql.ref(place.column)} as folded, ${sql.ref(place.label ?? place.column)} as label`;
    return sql`(select account, folded, label, at, part from ${points(query, value)} where folded <> '') as found`;
  }
  return sql`(select term.account, term.value as folded, term.label, at, part from ${points(query)}
    join ${sql.table(place.terms)} as term
    on term.account = point.account and term.id = point.id and term.field = ${field}) as found`;
}

/** Largest first. A short form of a value, which has no label, makes no group of its own. */
export async function countByField(
  query: ListQuery<unknown>,
  field: string,
  { limit, offset }: { limit: number; offset: number },
): Promise<{ items: Omit<Group, "label">[]; total: number }> {
  const grouped = sql`from ${valuesIn(query, field)} group by folded having min(label) is not null`;
  const [counted] = (
    await sql<{
      total: number;
    }>`select count(*) as total from (select 1 ${grouped}) as one`.execute(query.db)
  ).rows;
  const { rows } = await sql<{
    folded: string;
    value: string;
    count: number;
    latest: number | null;
  }>`
    select folded, min(label) as value, count(*) as count, max(at) as latest ${grouped}
    order by count desc, folded limit ${limit} offset ${offset}
  `.execute(query.db);
  const parts = await sql<{ folded: string; part: string; count: number }>`
    select folded, part, count(*) as count from ${valuesIn(query, field)}
    where folded in (${sql.join(["", ...rows.map(({ folded }) => folded)])}) group by folded, part
  `.execute(query.db);

  const items = rows.map(({ folded, value, count, latest }) => ({
    value,
    count,
    counts: Object.fromEntries(
      parts.rows.filter((row) => row.folded === folded).map((row) => [row.part, row.count]),
    ),
    latest: toIso(latest),
  }));
  return { items, total: counted?.total ?? 0 };
}

/** A field's commonest values. Each account counts by itself, as two may have the same value. */
export async function commonestInAccounts(
  query: ListQuery<unknown>,
  field: string,
  limit: number,
): Promise<{ account: string; value: string }[]> {
  const { rows } = await sql<{ account: string; value: string }>`
    select account, folded as value from ${valuesIn(query, field)}
    group by account, folded order by count(*) desc, account, folded limit ${limit}
  `.execute(query.db);
  return rows;
}
