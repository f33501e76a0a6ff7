import { createHash, randomBytes, randomUUID } from "node:crypto";
import type { ApiToken } from "@/lib/api/people/profile";
import {
  credentialOwner,
  insertCredential,
  type Credential,
  type CredentialKey,
  type CredentialKind,
} from "@/lib/db/auth/credentials";
import { fromJson } from "@/lib/db/engine/columns";
import { accountScope, type Person, type TokenLimits } from "@/lib/model/people/people";
import { LINK_DAYS } from "@/lib/model/people/people-changes";
import { DAY, HOUR, MINUTE, toIso } from "@/lib/model/time/time";
import type { Services } from "@/lib/server/core/services";

export type Storage = Pick<Services, "db" | "now">;
type Details = Partial<
  Pick<Credential, "name" | "method" | "codeDigest" | "expiresAt" | "readOnly" | "scope">
>;

/** A sign-in outlasts a long shift. A token has the expiry that it is given, if any. */
export const lifetimes = {
  session: 14 * HOUR,
  setup: DAY,
  link: LINK_DAYS * DAY,
  secondStep: 10 * MINUTE,
  token: null,
} as const;

export function newSecret(): string {
  return randomBytes(32).toString("base64url");
}

export function digestOf(secret: string): string {
  return createHash("sha256").update(secret).digest("hex");
}

export function credentialKey(kind: CredentialKind, secret: string): CredentialKey {
  return { kind, digest: digestOf(secret) };
}

export function storeCredential(
  { db, now }: Storage,
  key: CredentialKey,
  personId: string | null,
  details: Details = {},
): Promise<void> {
  const lifetime = lifetimes[key.kind];
  const expiresAt = lifetime === null ? null : now() + lifetime;
  const row = { ...key, id: randomUUID(), personId, createdAt: now(), expiresAt };
  return insertCredential(db, { ...row, ...details });
}

/** Returns the secret, which is not kept. */
export async function issueCredential(
  storage: Storage,
  kind: CredentialKind,
  personId: string | null,
  details?: Details,
): Promise<string> {
  // The prefix lets a secret scanner recognise a token.
  const secret = (kind === "token" ? "parapet_" : "") + newSecret();
  await storeCredential(storage, credentialKey(kind, secret), personId, details);
  return secret;
}

export function limitColumns({ readOnly, accounts }: TokenLimits): Details {
  return { readOnly: readOnly ? 1 : 0, scope: JSON.stringify(accounts) };
}

export function toToken(row: Credential): ApiToken {
  return {
    id: row.id,
    name: row.name ?? "From the command line",
    created: toIso(row.createdAt),
    expires: toIso(row.expiresAt),
    suspended: row.suspendedAt !== null,
    readOnly: row.readOnly === 1,
    accounts: fromJson(accountScope, row.scope),
  };
}

export function personWith(
  { db, now }: Storage,
  kind: CredentialKind,
  secret: string,
): Promise<Person | undefined> {
  return credentialOwner(db, credentialKey(kind, secret), now());
}

export function cookieFor(
  { settings, demo }: Services,
  purpose: "session" | "second-step",
): { name: string; secure: boolean } {
  const secure = settings.origins[0].startsWith("https:");
  // Cookies ignore the port, and a demo must not sign anyone out of a real console beside it.
  const name = `${demo ? "parapet-demo" : "parapet"}.${purpose}`;
  return { name: secure ? `__Host-${name}` : name, secure };
}
