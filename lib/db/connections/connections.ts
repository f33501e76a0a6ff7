import type { Updateable } from "kysely";
import { inBatches, insertedValues, withinScope } from "@/lib/db/engine/columns";
import type { Db } from "@/lib/db/engine/database";
import type { Tables } from "@/lib/db/tables";
import type { AccountScope } from "@/lib/model/people/people";

export type ConnectionRow = Tables["connections"];
export type AccountRow = Tables["accounts"];

/** `through` is the account that its connection signs in as: itself, or its provider. */
export type LinkedAccount = AccountRow & {
  through: string | null;
  dialect: ConnectionRow["dialect"] | null;
};

export function connectionRows(db: Db, id?: string): Promise<ConnectionRow[]> {
  return db
    .selectFrom("connections")
    .selectAll()
    .where(withinScope(id === undefined ? "all" : [id], "id"))
    .orderBy("name")
    .execute();
}

export async function saveConnection(db: Db, row: ConnectionRow): Promise<void> {
  await db
    .insertInto("connections")
    .values(row)
    .onConflict((conflict) => conflict.column("id").doUpdateSet(insertedValues(row)))
    .execute();
}

export async function deleteConnection(db: Db, id: string): Promise<void> {
  await db.deleteFrom("connections").where("id", "=", id).execute();
}

export async function saveAccounts(db: Db, accounts: readonly AccountRow[]): Promise<void> {
  // Callers pass on what they have read, which has its connection's fields too.
  const rows = accounts.map((account) => {
    const { id, name, connectionId, enabled, incidents, endpoint, mfaResourceId } = account;
    return { id, name, connectionId, enabled, incidents, endpoint, mfaResourceId };
  });
  for (const batch of inBatches(rows)) {
    await db
      .insertInto("accounts")
      .values(batch)
      .onConflict((conflict) => conflict.column("id").doUpdateSet(insertedValues(batch[0] ?? {})))
      .execute();
  }
}

export async function updateAccounts(
  db: Db,
  ids: readonly string[],
  change: Updateable<AccountRow>,
): Promise<void> {
  await db
    .updateTable("accounts")
    .set(change)
    .where(withinScope([...ids], "id"))
    .execute();
}

/** Includes those that are switched off, and those whose connection is gone. */
export function accountsIn(db: Db, scope: AccountScope): Promise<LinkedAccount[]> {
  return db
    .selectFrom("accounts")
    .leftJoin("connections", "connections.id", "accounts.connectionId")
    .selectAll("accounts")
    .select(["connections.accountId as through", "connections.dialect"])
    .where(withinScope(scope, "accounts.id"))
    .orderBy("accounts.name")
    .orderBy("accounts.id")
    .execute();
}

export function accountsOf(db: Db, connectionId: string): Promise<AccountRow[]> {
  return db
    .selectFrom("accounts")
    .selectAll()
    .where("connectionId", "=", connectionId)
    .orderBy("name")
    .orderBy("id")
    .execute();
}

export async function countAccountsInUse(db: Db, connectionId: string): Promise<number> {
  const { count } = await db
    .selectFrom("accounts")
    .select(({ fn }) => fn.countAll<number>().as("count"))
    .where((where) => where.and({ connectionId, enabled: 1 }))
    .executeTakeFirstOrThrow();
  return count;
}
