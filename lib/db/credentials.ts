// Sign-ins, API tokens and set-up links. Only a digest of each secret is kept.
import { sql, type Expression, type SqlBool } from "kysely";
import type { Person } from "@/lib/model/people";
import type { Db } from "./engines";
import { toPerson } from "./people";
import type { Tables } from "./tables";

export type CredentialKind = Tables["credentials"]["kind"];

export interface CredentialKey {
  kind: CredentialKind;
  digest: string;
}

function isLive({ kind, digest }: CredentialKey, now: number): Expression<SqlBool> {
  return sql`kind = ${kind} and digest = ${digest} and ("expiresAt" is null or "expiresAt" > ${now})`;
}

export async function insertCredential(db: Db, row: Tables["credentials"]): Promise<void> {
  await db.deleteFrom("credentials").where("expiresAt", "<=", row.createdAt).execute();
  await db.insertInto("credentials").values(row).execute();
}

export async function holderOf(
  db: Db,
  key: CredentialKey,
  now: number,
): Promise<Person | undefined> {
  const row = await db
    .selectFrom("credentials")
    .innerJoin("people", "people.id", "credentials.personId")
    .selectAll("people")
    .where(isLive(key, now))
    .where("disabledAt", "is", null)
    .executeTakeFirst();
  return row && toPerson(row);
}

export async function credentialExists(db: Db, key: CredentialKey, now: number): Promise<boolean> {
  const row = await db
    .selectFrom("credentials")
    .select("kind")
    .where(isLive(key, now))
    .executeTakeFirst();
  return row !== undefined;
}

export async function deleteCredentials(
  db: Db,
  match: CredentialKey | { kind: "setup" } | { personId: string; kind?: CredentialKind },
): Promise<void> {
  await db
    .deleteFrom("credentials")
    .where((where) => where.and(match))
    .execute();
}
