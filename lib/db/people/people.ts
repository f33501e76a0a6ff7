import { fromJson } from "@/lib/db/engine/columns";
import type { Db } from "@/lib/db/engine/database";
import type { Tables } from "@/lib/db/tables";
import { accountScope, type Person } from "@/lib/model/people/people";
import type { PersonAccess } from "@/lib/model/people/people-rules";
import type { Preferences } from "@/lib/model/people/preferences";

type Row = Tables["people"];

export interface StoredPerson extends Person, PersonAccess {
  passwordHash: string | null;
  lastSignInAt: number | null;
  preferences: Preferences;
}

export function toPerson({ id, email, role, scope }: Row): Person {
  return { id, email, role, scope: fromJson(accountScope, scope) };
}

function toStoredPerson(row: Row): StoredPerson {
  const { passwordHash, lastSignInAt, theme, timeZone } = row;
  return {
    ...toPerson(row),
    passwordHash,
    lastSignInAt,
    disabled: row.disabledAt !== null,
    joined: row.joinedAt !== null,
    hasPassword: passwordHash !== null,
    hasUsedSso: row.lastSsoAt !== null,
    ssoLinked: row.ssoSubject !== null,
    preferences: { theme, timeZone },
  };
}

export async function allPeople(db: Db): Promise<StoredPerson[]> {
  return (await db.selectFrom("people").selectAll().orderBy("email").execute()).map(toStoredPerson);
}

async function findBy(
  db: Db,
  column: "id" | "email",
  value: string,
): Promise<StoredPerson | undefined> {
  const row = await db
    .selectFrom("people")
    .selectAll()
    .where(column, "=", value)
    .executeTakeFirst();
  return row && toStoredPerson(row);
}

export function findPerson(db: Db, email: string): Promise<StoredPerson | undefined> {
  return findBy(db, "email", email);
}

export function findPersonById(db: Db, id: string): Promise<StoredPerson | undefined> {
  return findBy(db, "id", id);
}

export interface SsoLink {
  ssoIssuer: string;
  ssoSubject: string;
}

export async function findLinkedPerson(db: Db, link: SsoLink): Promise<StoredPerson | undefined> {
  const row = await db
    .selectFrom("people")
    .selectAll()
    .where("ssoIssuer", "=", link.ssoIssuer)
    .where("ssoSubject", "=", link.ssoSubject)
    .executeTakeFirst();
  return row && toStoredPerson(row);
}

export async function insertPerson(
  db: Db,
  person: Person,
  start: Pick<Row, "passwordHash" | "createdAt" | "joinedAt">,
): Promise<void> {
  const scope = JSON.stringify(person.scope);
  await db
    .insertInto("people")
    .values({ ...person, ...start, scope, theme: "system", timeZone: "local" })
    .execute();
}

export async function updatePerson(
  db: Db,
  id: string,
  { scope, ...change }: Partial<Omit<Row, "id" | "email" | "scope"> & Pick<Person, "scope">>,
): Promise<void> {
  await db
    .updateTable("people")
    .set({ ...change, ...(scope && { scope: JSON.stringify(scope) }) })
    .where("id", "=", id)
    .execute();
}

export async function deletePerson(db: Db, id: string): Promise<void> {
  await db.deleteFrom("people").where("id", "=", id).execute();
}
