import { accountScope, type Person } from "@/lib/model/people";
import { fromJson } from "./columns";
import type { Db } from "./engines";
import type { Tables } from "./tables";

export interface StoredPerson extends Person {
  passwordHash: string | null;
  disabled: boolean;
}

export function toPerson({ id, email, role, scope }: Tables["people"]): Person {
  return { id, email, role, scope: fromJson(accountScope, scope) };
}

function toStoredPerson(row: Tables["people"]): StoredPerson {
  return { ...toPerson(row), passwordHash: row.passwordHash, disabled: row.disabledAt !== null };
}

export async function allPeople(db: Db): Promise<StoredPerson[]> {
  return (await db.selectFrom("people").selectAll().orderBy("email").execute()).map(toStoredPerson);
}

export async function findPerson(db: Db, email: string): Promise<StoredPerson | undefined> {
  const row = await db
    .selectFrom("people")
    .selectAll()
    .where("email", "=", email)
    .executeTakeFirst();
  return row && toStoredPerson(row);
}

export async function insertPerson(
  db: Db,
  person: Person,
  passwordHash: string | null,
  now: number,
): Promise<void> {
  await db
    .insertInto("people")
    .values({ ...person, scope: JSON.stringify(person.scope), passwordHash, createdAt: now })
    .execute();
}

export async function updatePerson(
  db: Db,
  id: string,
  change: { passwordHash: string } | { disabledAt: number | null },
): Promise<void> {
  await db.updateTable("people").set(change).where("id", "=", id).execute();
}
