// Histograms and groups: the rows that a list query matches, counted by time or by a field.
import { sql, type Expression } from "kysely";
import type { Group } from "@/lib/model/lists/list-summaries";
import { toIso } from "@/lib/model/time/time";
import type { ListQuery } from "./query";
import { countableSql } from "./source";

function column({ source }: ListQuery<unknown>, field: string | undefined): Expression<unknown> {
  const place = countableSql(source, field ?? "breakdown");
  if ("terms" in place)
    throw new Error(`${String(field)} has several values, and cannot be summed by`);
  return sql.ref(place.column);
}

/** A row's time, and its part of the breakdown. */
function point(query: ListQuery<unknown>): Expression<unknown>[] {
  return [
    sql`${column(query, "after")} as at`,
    sql`${column(query, query.source.list.breakdown)} as part`,
  ];
}

function points(query: ListQuery<unknown>): Expression<unknown> {
  return sql`(select ${sql.join(point(query))} ${query.matching()}) as point`;
}

export async function earliestTime(query: ListQuery<unknown>): Promise<number | null> {
  const statement = sql<{ at: number | null }>`select min(at) as at from ${points(query)}`;
  return (await query.counts(statement))[0]?.at ?? null;
}

export interface BucketCount {
  /** Counted from 0; -1 for a record that is in none. */
  bucket: number;
  part: string;
  count: number;
}

export function countByTime(
  query: ListQuery<unknown>,
  from: number,
  to: number,
  step: number,
): Promise<readonly BucketCount[]> {
  // Literals, because SQLite binds every number as a float and would not divide whole.
  const [start, end, width] = [from, to, step].map((value) => sql.lit(value));
  return query.counts(sql<BucketCount>`
    select case when at >= ${start} and at < ${end} then (at - ${start}) / ${width} else -1 end as bucket,
      part, count(*) as count
    from ${points(query)} group by 1, 2
  `);
}

/** The matching rows, repeated once for each value that they have in a field. */
function valuesIn(query: ListQuery<unknown>, field: string): Expression<unknown> {
  const place = countableSql(query.source, field);
  const columns = sql.join([sql`account, id`, ...point(query)]);
  if ("column" in place) {
    const [folded, label] = [sql.ref(place.column), sql.ref(place.label ?? place.column)];
    return sql`(select ${columns}, ${folded} as folded, ${label} as label
      ${query.matching()} and ${folded} <> '') as found`;
  }
  return sql`(select point.*, term.value as folded, term.label
    from (select ${columns} ${query.matching()}) as point cross join ${sql.table(place.terms)} as term
    where term.account = point.account and term.id = point.id and term.field = ${field}) as found`;
}

/** One part of one group. Past the last group, the one row has only the number of groups. */
type GroupPart = { total: number } & (
  | { folded: null }
  | {
      folded: string;
      value: string;
      count: number;
      latest: number | null;
      part: string;
      inPart: number;
    }
);

/** Largest first. A short form of a value, which has no label, makes no group of its own. */
export async function countByField(
  query: ListQuery<unknown>,
  field: string,
  { limit, offset }: { limit: number; offset: number },
): Promise<{ items: Omit<Group, "label">[]; total: number }> {
  // Scans the matches once. Given a page's values instead, SQLite would look each one up in every
  // match.
  const rows = await query.counts(sql<GroupPart>`
    with parts as (
      select folded, part, min(label) as label, count(*) as "inPart", max(at) as latest
      from ${valuesIn(query, field)} group by folded, part
    ), whole as (
      select folded, min(label) as value, sum("inPart") as count, max(latest) as latest
      from parts group by folded having min(label) is not null
    )
    select counted.total, shown.*, parts.part, parts."inPart"
    from (select count(*) as total from whole) as counted
    left join (select * from whole order by count desc, folded limit ${limit} offset ${offset})
      as shown on true
    left join parts on parts.folded = shown.folded
    order by shown.count desc, shown.folded, parts.part
  `);

  const items = new Map<string, Omit<Group, "label">>();
  for (const row of rows) {
    if (row.folded === null) continue;
    const { folded, value, count, latest, part, inPart } = row;
    const counts = { ...items.get(folded)?.counts, [part]: inPart };
    items.set(folded, { value, count, counts, latest: toIso(latest) });
  }
  return { items: [...items.values()], total: rows[0]?.total ?? 0 };
}

/** A field's most frequent values, counted per account, since two accounts may share a value. */
export function topValuesByAccount(
  query: ListQuery<unknown>,
  field: string,
  limit: number,
): Promise<readonly { account: string; value: string }[]> {
  return query.counts(sql`
    select account, folded as value from ${valuesIn(query, field)}
    group by account, folded order by count(*) desc, account, folded limit ${limit}
  `);
}
