import { createHash, randomBytes } from "node:crypto";
import {
  holderOf,
  insertCredential,
  type CredentialKey,
  type CredentialKind,
} from "@/lib/db/credentials";
import type { Person } from "@/lib/model/people";
import { DAY, HOUR } from "@/lib/model/time";
import type { Services } from "@/lib/server/setup/services";

/** A sign-in outlasts a long shift. A token lasts until its person is disabled. */
export const lifetimes = { session: 14 * HOUR, setup: DAY, token: null } as const;

export function credentialKey(kind: CredentialKind, secret: string): CredentialKey {
  return { kind, digest: createHash("sha256").update(secret).digest("hex") };
}

/** Answers the secret, which is not kept. */
export async function issueCredential(
  { db, now }: Pick<Services, "db" | "now">,
  kind: CredentialKind,
  personId: string | null,
): Promise<string> {
  // The prefix lets a secret scanner recognise a token.
  const secret = (kind === "token" ? "parapet_" : "") + randomBytes(32).toString("base64url");
  const lifetime = lifetimes[kind];
  const expiresAt = lifetime === null ? null : now() + lifetime;
  await insertCredential(db, {
    ...credentialKey(kind, secret),
    personId,
    createdAt: now(),
    expiresAt,
  });
  return secret;
}

export function personWith(
  { db, now }: Services,
  kind: "session" | "token",
  secret: string,
): Promise<Person | undefined> {
  return holderOf(db, credentialKey(kind, secret), now());
}

export function sessionCookie({ settings, demo }: Services): { name: string; secure: boolean } {
  const secure = settings.origins[0].startsWith("https:");
  // Cookies ignore the port, and a demo must not sign anyone out of a real console beside it.
  const name = demo ? "parapet-demo.session" : "parapet.session";
  return { name: secure ? `__Host-${name}` : name, secure };
}
