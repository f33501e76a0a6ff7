// Sign-ins, API tokens and one-time links. Only a digest of each secret is kept.
import { sql, type Expression, type Insertable, type Selectable, type SqlBool } from "kysely";
import type { Db } from "@/lib/db/engine/database";
import { toPerson } from "@/lib/db/people/people";
import type { Tables } from "@/lib/db/tables";
import type { Person } from "@/lib/model/people/people";

export type Credential = Selectable<Tables["credentials"]>;
export type CredentialKind = Credential["kind"];

export interface CredentialKey {
  kind: CredentialKind;
  digest: string;
}

type Match =
  | CredentialKey
  | { kind: CredentialKind; method?: Credential["method"]; id?: string }
  | { personId: string; kind?: CredentialKind; id?: string };

function unexpired(now: number): Expression<SqlBool> {
  return sql`("expiresAt" is null or "expiresAt" > ${now})`;
}

export async function insertCredential(
  db: Db,
  row: Insertable<Tables["credentials"]>,
): Promise<void> {
  await db.deleteFrom("credentials").where("expiresAt", "<=", row.createdAt).execute();
  await db.insertInto("credentials").values(row).execute();
}

export async function credentialOwner(
  db: Db,
  key: CredentialKey,
  now: number,
): Promise<Person | undefined> {
  const row = await db
    .selectFrom("credentials")
    .innerJoin("people", "people.id", "credentials.personId")
    .selectAll("people")
    .where((where) => where.and(key))
    .where(unexpired(now))
    .where("suspendedAt", "is", null)
    .where("disabledAt", "is", null)
    .executeTakeFirst();
  return row && toPerson(row);
}

/** Newest first. */
export function liveCredentials(db: Db, match: Match, now: number): Promise<Credential[]> {
  return db
    .selectFrom("credentials")
    .selectAll()
    .where((where) => where.and(match))
    .where(unexpired(now))
    .orderBy("createdAt", "desc")
    .execute();
}

export async function credentialExists(db: Db, match: Match, now: number): Promise<boolean> {
  return (await liveCredentials(db, match, now)).length > 0;
}

/** Returns how many there are. */
export async function suspendTokens(db: Db, now: number): Promise<number> {
  const { numUpdatedRows } = await db
    .updateTable("credentials")
    .set({ suspendedAt: now })
    .where("kind", "=", "token")
    .where(unexpired(now))
    .executeTakeFirst();
  return Number(numUpdatedRows);
}

export async function resumeCredential(db: Db, id: string): Promise<void> {
  await db.updateTable("credentials").set({ suspendedAt: null }).where("id", "=", id).execute();
}

export async function attachTransaction(db: Db, id: string, transactionId: string): Promise<void> {
  await db.updateTable("credentials").set({ transactionId }).where("id", "=", id).execute();
}

export async function deleteCredentials(db: Db, match: Match): Promise<void> {
  await db
    .deleteFrom("credentials")
    .where((where) => where.and(match))
    .execute();
}

/**
 * Revokes every credential that the person's old password, or a link to set one, gave or could
 * give.
 */
export async function endSignIns(db: Db, personId: string, keptDigest: string = ""): Promise<void> {
  await db
    .deleteFrom("credentials")
    .where("personId", "=", personId)
    .where("kind", "!=", "token")
    .where("digest", "!=", keptDigest)
    .execute();
}
