import type { Account } from "@/lib/model/account";
import type { AccountScope } from "@/lib/model/people";
import { insertedValues, withinScope } from "./columns";
import type { Db } from "./engines";
import type { Tables } from "./tables";

export type ConnectionRow = Tables["connections"] & { mfaResourceId: string | null };

export function connectionRows(db: Db, account?: string): Promise<ConnectionRow[]> {
  return db
    .selectFrom("connections")
    .innerJoin("accounts", "accounts.connectionId", "connections.id")
    .selectAll("connections")
    .select("accounts.mfaResourceId")
    .where(withinScope(account === undefined ? "all" : [account], "accounts.id"))
    .orderBy("connections.name")
    .execute();
}

export async function saveConnection(
  db: Db,
  { mfaResourceId, ...row }: ConnectionRow,
): Promise<void> {
  const account = { id: row.accountId, name: row.name, connectionId: row.id, mfaResourceId };
  await db
    .insertInto("connections")
    .values(row)
    .onConflict((conflict) => conflict.column("id").doUpdateSet(insertedValues(row)))
    .execute();
  await db
    .insertInto("accounts")
    .values(account)
    .onConflict((conflict) => conflict.column("id").doUpdateSet(insertedValues(account)))
    .execute();
}

export async function deleteConnection(db: Db, id: string): Promise<void> {
  await db.deleteFrom("connections").where("id", "=", id).execute();
}

/** Includes those whose connection is gone. */
export async function accountsIn(
  db: Db,
  scope: AccountScope,
): Promise<(Account & { connected: boolean })[]> {
  const rows = await db
    .selectFrom("accounts")
    .select(["id", "name", "connectionId"])
    .where(withinScope(scope, "id"))
    .orderBy("name")
    .orderBy("id")
    .execute();
  return rows.map(({ id, name, connectionId }) => ({ id, name, connected: connectionId !== null }));
}
