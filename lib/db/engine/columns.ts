import { sql, type Expression, type Selectable, type SqlBool } from "kysely";
import type { z } from "zod";
import type { Tables } from "@/lib/db/tables";
import { addressOrder, canonicalAddress } from "@/lib/model/address";
import type { AccountScope } from "@/lib/model/people/people";
import { fold } from "@/lib/model/search/fold";
import type { Db } from "./database";

/** Short enough for an index entry in PostgreSQL, whatever the characters. */
const MAX_KEY_LENGTH = 300;

/** Text as it is stored for sorting and for exact matches. */
export function keyOf(text: string | null | undefined): string {
  const key = fold(text ?? "").trim();
  if (key.length <= MAX_KEY_LENGTH) return key;
  // By characters, so that none is cut in half.
  return Array.from(key.slice(0, 2 * MAX_KEY_LENGTH))
    .slice(0, MAX_KEY_LENGTH)
    .join("");
}

export function fromJson<Schema extends z.ZodType>(schema: Schema, json: string): z.output<Schema> {
  return schema.parse(JSON.parse(json));
}

export function withinScope(scope: AccountScope, column: string = "account"): Expression<SqlBool> {
  if (scope === "all") return sql`true`;
  return scope.length === 0 ? sql`false` : sql`${sql.ref(column)} in (${sql.join(scope)})`;
}

/** Cuts rows into statements that stay below both engines' limits on parameters. */
export function inBatches<Row>(rows: readonly Row[], size: number = 500): Row[][] {
  return Array.from({ length: Math.ceil(rows.length / size) }, (_, batch) =>
    rows.slice(batch * size, (batch + 1) * size),
  );
}

/** Runs one query for each batch of values, and joins their rows. */
export async function readInBatches<Value, Row>(
  values: readonly Value[],
  query: (batch: Value[]) => { execute: () => Promise<Row[]> },
): Promise<Row[]> {
  const found: Row[][] = [];
  for (const batch of inBatches(values)) found.push(await query(batch).execute());
  return found.flat();
}

type TableById = {
  [Name in keyof Tables]: Tables[Name] extends { account: string; id: string } ? Name : never;
}[keyof Tables];

/** The rows of one account that have these ids. */
export function rowsByIds<Table extends TableById>(
  db: Db,
  table: Table,
  account: string,
  ids: readonly string[],
): Promise<Selectable<Tables[Table]>[]> {
  return readInBatches(ids, (batch) => {
    const query = sql<Selectable<Tables[Table]>>`
      select * from ${sql.table(table)} where account = ${account} and id in (${sql.join(batch)})`;
    return { execute: async () => (await query.execute(db)).rows };
  });
}

/** For an upsert: sets each of the row's columns to the value that was to be inserted. */
export function insertedValues(row: object): Record<string, Expression<never>> {
  return Object.fromEntries(
    Object.keys(row).map((column) => [column, sql.ref<never>(`excluded.${column}`)]),
  );
}

/** A value that a choice field does not offer is searched and counted as `unknown`. */
export function choiceKey(choices: object, value: string): string {
  return Object.hasOwn(choices, value) ? value : "unknown";
}

export function flagKey(flag: boolean | null): "true" | "false" | "unknown" {
  if (flag === null) return "unknown";
  return flag ? "true" : "false";
}

/** A key with its numbers padded, so that WS-9 sorts before WS-10, and 9.2 before 10.0. */
export function naturalOrder(text: string | null | undefined): string {
  return keyOf(text?.replace(/\d+/g, (number) => number.padStart(8, "0")));
}

/** A host as it is stored for exact matches, and for sorting. */
export function hostColumns(name: string | null | undefined): {
  hostKey: string;
  hostOrder: string;
} {
  return { hostKey: keyOf(name), hostOrder: naturalOrder(name) };
}

/** An address as it is stored for exact matches, and for sorting and networks. */
export function addressColumns(address: string | null): {
  addressKey: string;
  addressOrder: string;
} {
  return {
    addressKey: keyOf(canonicalAddress(address ?? "")),
    addressOrder: addressOrder(address),
  };
}

type KeyedTable =
  | "actions"
  | "devices"
  | "deviceParts"
  | "unmanagedDevices"
  | "tasks"
  | "events"
  | "patches"
  | "unpatchedDevices"
  | "programs";

export async function deleteByIds(
  db: Db,
  table: KeyedTable,
  account: string,
  ids: readonly string[],
): Promise<void> {
  if (ids.length === 0) return;
  await db.deleteFrom(table).where("account", "=", account).where("id", "in", ids).execute();
}
