import { sql } from "kysely";
import { keyOf, naturalOrder, withinScope } from "@/lib/db/engine/columns";
import { stopPoint } from "@/lib/db/engine/searcher";
import type { Condition } from "@/lib/model/search/conditions";
import type { Search } from "@/lib/model/search/parse";
import { fieldSql, type ListSource, type Predicate } from "./source";
import { like, type WordPredicate } from "./words";

/** As a balanced tree, because SQLite limits how deep an expression may be. */
function joined(tests: Predicate[], operator: "and" | "or"): Predicate {
  if (tests.length <= 1) return tests[0] ?? sql.lit(operator === "and");
  const half = Math.ceil(tests.length / 2);
  const [left, right] = [tests.slice(0, half), tests.slice(half)];
  return sql`(${joined(left, operator)} ${sql.raw(operator)} ${joined(right, operator)})`;
}

function columnTest(column: string, condition: Condition, isText: boolean): Predicate {
  const value = sql.ref(column);
  switch (condition.type) {
    case "equals":
      return sql`${value} = ${isText ? keyOf(condition.value) : condition.value}`;
    case "pattern":
      return sql`(${value} <> '' and ${like(column, condition.parts)})`;
    case "empty":
      return sql`${value} = ''`;
    case "oneOf":
      return withinScope(condition.values, column);
    case "compare": {
      // False rather than null for a missing number, so that `-score:>5` includes it.
      const comparison = sql`${value} ${sql.raw(condition.operator)} ${sql.lit(condition.value)}`;
      return sql`(${value} is not null and ${comparison})`;
    }
    case "version": {
      const version = naturalOrder(condition.value);
      return sql`(${value} <> '' and ${value} ${sql.raw(condition.operator)} ${version})`;
    }
    case "network":
      return sql`${value} between ${condition.first} and ${condition.last}`;
  }
}

/** Nearly every record matches `host:*`, so a search must not begin with those. */
function isAnyValue(condition: Condition): boolean {
  return condition.type === "pattern" && condition.parts.every((part) => part === "");
}

function termTest(
  terms: string,
  field: string,
  conditions: Condition[],
  byRow: boolean,
): Predicate {
  const hasTerm = (name: string, test: Predicate): Predicate =>
    byRow || conditions.some(isAnyValue)
      ? sql`exists (select 1 from ${sql.table(terms)} as term
          where term.account = listed.account and term.id = listed.id and field = ${name} and ${test})`
      : sql`(account, id) in (select account, id from ${sql.table(terms)}
          where ${stopPoint} and field = ${name} and ${test})`;
  const hasNone: Predicate = sql`not exists (
    select 1 from ${sql.table(terms)} as term
    where term.account = listed.account and term.id = listed.id and term.field = ${field}
  )`;
  const hasAny = (name: string, some: Condition[]): Predicate[] => {
    const tests = some.map((condition) => columnTest("value", condition, true));
    return tests.length > 0 ? [hasTerm(name, joined(tests, "or"))] : [];
  };
  const networks = conditions.filter(({ type }) => type === "network");
  const values = conditions.filter(({ type }) => type !== "network" && type !== "empty");
  const none = conditions.some(({ type }) => type === "empty") ? [hasNone] : [];
  return joined([...hasAny(field, values), ...hasAny("network", networks), ...none], "or");
}

/**
 * Compiles a search to a predicate on the list's table, which must have the alias `listed`. With
 * `byRow` it looks terms up for each row, which costs less when the rows are few.
 */
export function searchPredicate(
  source: ListSource,
  search: Search,
  wordTest: WordPredicate,
  byRow: boolean = false,
): Predicate {
  switch (search.type) {
    case "all":
    case "any": {
      const tests = search.of.map((term) => searchPredicate(source, term, wordTest, byRow));
      return joined(tests, search.type === "all" ? "and" : "or");
    }
    case "not":
      // With `not`, SQLite reads a whole subquery for each pair that is not in it, to look for nulls.
      return sql`(${searchPredicate(source, search.of, wordTest, byRow)}) is not true`;
    case "word":
      return wordTest(search);
    case "field": {
      const place = fieldSql(source, search.field);
      if ("terms" in place) return termTest(place.terms, search.field, search.conditions, byRow);
      const isText = source.list.fields[search.field]?.kind === "text";
      const tests = search.conditions.map((one) => {
        if (!("related" in place)) {
          const { column, order = column } = place;
          const isRange = one.type === "network" || one.type === "version";
          const test = columnTest(isRange ? order : column, one, isText);
          return place.widen?.(test) ?? test;
        }
        return one.type === "empty"
          ? sql<boolean>`not (${place.where(sql`true`, one)})`
          : place.where(columnTest(place.related, one, isText), one);
      });
      return joined(tests, "or");
    }
  }
}
