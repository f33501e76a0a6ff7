// For each of some fields, how many of a list's matches have each value.
import { sql, type Expression } from "kysely";
import type { FacetCount, ListDefinition } from "@/lib/model/list";
import { mentions, withoutField, type Search } from "@/lib/model/search/parse";
import type { ListQuery } from "./query";
import { countableSql } from "./source";

const MOST_VALUES = 50;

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
  const columns = new Set(["account", "id"]);
  const inTerms: string[] = [];
  let terms: string | undefined;
  const values = names.map((name): Expression<unknown> => {
    const place = countableSql(query.source, name);
    if ("terms" in place) {
      terms = place.terms;
      inTerms.push(name);
      return sql`select value as folded, label from "foundTerms" where field = ${name}`;
    }
    const { column, label = column } = place;
    columns.add(column).add(label);
    return sql`select ${sql.ref(column)} as folded, ${sql.ref(label)} as label from found`;
  });

  const found = sql`found as (
    select ${sql.join(Array.from(columns, (column) => sql.ref(column)))} ${query.matching(search)})`;
  // A cross join, or SQLite would go through the field's values in all records, matching or not.
  const foundTerms =
    terms &&
    sql`"foundTerms" as (
      select term.field, term.value, term.label from found cross join ${sql.table(terms)} as term
      where term.account = found.account and term.id = found.id and term.field in (${sql.join(inTerms)}))`;
  const counts = values.map(
    (own, index) => sql`select * from (
      select ${sql.lit(names[index])} as facet, folded, min(label) as value, count(*) as count
      from (${own}) as own where folded <> '' group by folded having min(label) is not null
      order by count desc, folded limit ${MOST_VALUES}) as commonest`,
  );
  return query.counts(sql`with ${sql.join(foundTerms ? [found, foundTerms] : [found])}
    ${sql.join(counts, sql` union all `)} order by count desc, folded`);
}

/** A choice field gives all its choices in their order, a text field its commonest values. */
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
