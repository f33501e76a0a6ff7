// For each of some fields, how many of a list's matches have each value.
import { sql, type Expression } from "kysely";
import { ACCOUNT, type FacetCount, type ListDefinition } from "@/lib/model/lists/list";
import { mentions, withoutField, type Search } from "@/lib/model/search/parse";
import type { ListQuery } from "./query";
import { countableSql } from "./source";

const MAX_VALUES = 50;

interface Count {
  facet: string;
  value: string;
  count: number;
}

/** One statement, so that the matches are read once for all the fields. */
function countBy(
  query: ListQuery<unknown>,
  names: readonly string[],
  search: Search,
): Promise<readonly Count[]> {
  const columns = new Set<string>();
  const inTerms: string[] = [];
  let terms: string | undefined;
  const values = names.map((name): Expression<unknown> => {
    const place = countableSql(query.source, name);
    if ("terms" in place) {
      terms = place.terms;
      inTerms.push(name);
      const label = name === ACCOUNT ? sql`value as label` : sql`label`;
      return sql`select value as folded, ${label}, weight from "termKinds" where field = ${name}`;
    }
    const { column, label = column } = place;
    columns.add(column).add(label);
    return sql`select ${sql.ref(column)} as folded, ${sql.ref(label)} as label, weight from kinds`;
  });

  const listOf = (some: Iterable<string>): Expression<unknown> =>
    sql.join(Array.from(some, (column) => sql.ref(column)));
  const tables = [
    sql`found as (select ${listOf(new Set(["account", "id", ...columns]))} ${query.matching(search)})`,
  ];
  // Thousands of matches have only a few dozen combinations of values, so group them once for all
  // fields.
  if (columns.size > 0) {
    tables.push(sql`kinds as (
      select ${listOf(columns)}, count(*) as weight from found group by ${listOf(columns)})`);
  }
  // A cross join, or SQLite would go through the field's values in all records, matching or not.
  if (terms) {
    tables.push(sql`"termKinds" as (
      select term.field, term.value, min(term.label) as label, count(*) as weight
      from found cross join ${sql.table(terms)} as term
      where term.account = found.account and term.id = found.id and term.field in (${sql.join(inTerms)})
      group by term.field, term.value)`);
  }
  // Every account is counted, because the grid's groups by account are made from this.
  const limitOf = (name?: string): Expression<unknown> =>
    name === ACCOUNT ? sql`` : sql`limit ${MAX_VALUES}`;
  const counts = values.map(
    (own, index) => sql`select * from (
      select ${sql.lit(names[index])} as facet, folded, min(label) as value, sum(weight) as count
      from (${own}) as own where folded <> '' group by folded having min(label) is not null
      order by count desc, folded ${limitOf(names[index])}) as commonest`,
  );
  return query.counts(sql`with ${sql.join(tables)}
    ${sql.join(counts, sql` union all `)} order by count desc, folded`);
}

/** A choice field lists all its choices in order; a text field lists its most frequent values. */
function labelled(list: ListDefinition, name: string, counts: readonly Count[]): FacetCount[] {
  const field = list.fields[name];
  const own = counts.filter(({ facet }) => facet === name);
  if (field?.kind === "choice") {
    return Object.entries(field.choices)
      .map(([value, label]) => {
        const count = own.find((row) => row.value === value)?.count ?? 0;
        return { value, label, count };
      })
      .filter(({ value, count }) => value !== "unknown" || count > 0);
  }
  const labelFor = field?.kind === "text" ? field.facetLabel : undefined;
  return own.map(({ value, count }) => ({ value, label: labelFor?.(value) ?? value, count }));
}

/** A facet leaves its own field's filter out of the search, so that the other values can be chosen. */
export async function facetsOf(
  query: ListQuery<unknown>,
  names: readonly string[],
): Promise<Record<string, FacetCount[]>> {
  const { search, source } = query;
  const filtered = names.filter((name) => mentions(search, name));
  const others = names.filter((name) => !filtered.includes(name));
  const counts = others.length > 0 ? [...(await countBy(query, others, search))] : [];
  for (const name of filtered)
    counts.push(...(await countBy(query, [name], withoutField(search, name))));
  return Object.fromEntries(names.map((name) => [name, labelled(source.list, name, counts)]));
}

export async function facetOf(query: ListQuery<unknown>, name: string): Promise<FacetCount[]> {
  return (await facetsOf(query, [name]))[name] ?? [];
}
