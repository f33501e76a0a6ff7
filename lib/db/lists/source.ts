import type { Expression, Selectable, SqlBool } from "kysely";
import type { Db } from "@/lib/db/engine/database";
import type { Tables } from "@/lib/db/tables";
import { ACCOUNT, type FieldOf, type ListDefinition, type SortOf } from "@/lib/model/lists/list";
import type { AccountScope } from "@/lib/model/people/people";
import type { Condition } from "@/lib/model/search/conditions";

/** The tables that a list can be made from. */
export type ListTable = {
  [Name in keyof Tables]: Tables[Name] extends { account: string; id: string; searchText: string }
    ? Name
    : never;
}[keyof Tables];

export type Predicate = Expression<SqlBool>;

export type FieldSql<Column extends string = string> =
  /**
   * `label` is the column with the original spelling, for facets, and `order` the one to sort by.
   * `widen` adds rows that lack the value but should still match a search for it.
   */
  | { column: Column; label?: Column; order?: Column; widen?: (test: Predicate) => Predicate }
  /** A table with a row for each of a record's values. */
  | { terms: "incidentTerms" | "deviceTerms" | "operationTerms" | "eventTerms" }
  /** A column of another table, and how a predicate on it becomes one on the list. It has no facet. */
  | { related: string; where: (test: Predicate, condition: Condition) => Predicate };

/** A column that is never null, and the type that a cursor must hold for it. */
export type SortPart<Column extends string = string> = readonly [Column, "number" | "string"];

/** The accounts that a person can access, and the one that they filtered by, if any. */
export interface CoveredAccounts {
  scope: AccountScope;
  only?: string | undefined;
}

/** The SQL of a list, in the form that the one list query takes. */
export interface ListSource<Item = unknown> {
  list: ListDefinition;
  table: ListTable;
  fields: Readonly<Record<string, FieldSql>>;
  sorts: Readonly<Record<string, readonly SortPart[]>>;
  /** Other columns for a sort's descending order, so that rows with no value stay last. */
  descendingSorts?: Readonly<Partial<Record<string, readonly SortPart[]>>>;
  /** For rows that tie a catalogue to a host: where in the catalogue a word is looked for. */
  words?: (has: (column: string) => Predicate, db: Db) => Predicate;
  /** A trigram index of `searchText`. */
  textIndex?: "incidentText";
  /** The revisions that increase when its rows change. If set, totals are cached between changes. */
  follows?: string | readonly string[];
  /** For a list that can be large: the sorts in which an index gives its first rows at once. */
  indexedSorts?: readonly string[];
  /** A costly subquery that stands in for the table. */
  rows?: (covered: CoveredAccounts) => Expression<unknown>;
  /** Further columns, which depend on the time or on other tables. */
  derived?: (now: number) => Readonly<Record<string, Expression<unknown>>>;
  /** The SQL of fields that depend on what is stored, made when a search names them. */
  prepared?: Readonly<
    Record<string, (db: Db, covered: CoveredAccounts & { now: number }) => Promise<FieldSql>>
  >;
  /** For a list whose records may belong to several accounts. */
  visible?: (covered: CoveredAccounts & { now: number }) => Expression<SqlBool>;
  toItems: (rows: never[], db: Db, now: number) => Item[] | Promise<Item[]>;
}

type ColumnOf<Table extends ListTable, Derived> = (keyof Tables[Table] | keyof Derived) & string;

/** Checks that every field and sort of the list has its SQL, and that each column exists. */
export function listSource<
  List extends ListDefinition,
  Table extends ListTable,
  Item,
  Derived extends object = object,
  Prepared extends FieldOf<List> = never,
>(source: {
  list: List;
  table: Table;
  words?: ListSource["words"];
  textIndex?: ListSource["textIndex"];
  follows?: string;
  indexedSorts?: readonly SortOf<List>[];
  derived?: (now: number) => { [Name in keyof Derived]: Expression<Derived[Name]> };
  /** `account` is the row's own column, unless a record may belong to several. */
  fields: Record<
    Exclude<FieldOf<List>, typeof ACCOUNT | NoInfer<Prepared>>,
    FieldSql<ColumnOf<Table, NoInfer<Derived>>>
  > & { account?: FieldSql };
  /** Each is followed by the record's key, which makes the order total. */
  sorts: Record<SortOf<List>, readonly SortPart<ColumnOf<Table, NoInfer<Derived>>>[]>;
  descendingSorts?: Partial<Record<SortOf<List>, readonly SortPart<ColumnOf<Table, object>>[]>>;
  prepared?: Record<Prepared, NonNullable<ListSource["prepared"]>[string]>;
  visible?: ListSource["visible"];
  toItems: (
    rows: (Selectable<Tables[Table]> & NoInfer<Derived>)[],
    db: Db,
    now: number,
  ) => Item[] | Promise<Item[]>;
}): ListSource<Item> {
  return { ...source, fields: { [ACCOUNT]: { column: "account" }, ...source.fields } };
}

export function fieldSql(source: ListSource, field: string): FieldSql {
  const found = source.fields[field];
  if (!found) throw new Error(`The list ${source.list.name} has no SQL for ${field}`);
  return found;
}

/** For a field that rows are counted by. */
export function countableSql(
  source: ListSource,
  field: string,
): Exclude<FieldSql, { related: string }> {
  const found = fieldSql(source, field);
  if ("related" in found) throw new Error(`The list ${source.list.name} cannot count by ${field}`);
  return found;
}
