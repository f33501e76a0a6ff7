// The installation's security settings, and the changes that wait for a second admin.
import { fromJson } from "@/lib/db/engine/columns";
import type { Db } from "@/lib/db/engine/database";
import type { Tables } from "@/lib/db/tables";
import { change, type Change } from "@/lib/model/people/people-changes";
import { defaultSecurity, security, type Security } from "@/lib/model/people/security";

export async function readSecurity(db: Db): Promise<Security> {
  const row = await db.selectFrom("security").select("settings").executeTakeFirst();
  return row ? fromJson(security, row.settings) : defaultSecurity;
}

export async function saveSecurity(db: Db, value: Security): Promise<void> {
  const settings = JSON.stringify(value);
  await db
    .insertInto("security")
    .values({ id: 1, settings })
    .onConflict((conflict) => conflict.column("id").doUpdateSet({ settings }))
    .execute();
}

export type StoredChange = Omit<Tables["pendingChanges"], "change"> & { change: Change };

/** Oldest first. */
export async function storedChanges(db: Db): Promise<StoredChange[]> {
  const rows = await db.selectFrom("pendingChanges").selectAll().orderBy("requestedAt").execute();
  return rows.map((row) => ({ ...row, change: fromJson(change, row.change) }));
}

export async function insertChange(db: Db, stored: StoredChange): Promise<void> {
  await db
    .insertInto("pendingChanges")
    .values({ ...stored, change: JSON.stringify(stored.change) })
    .execute();
}

export async function deleteChange(db: Db, id: string): Promise<void> {
  await db.deleteFrom("pendingChanges").where("id", "=", id).execute();
}
