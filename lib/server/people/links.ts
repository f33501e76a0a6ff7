// An invitation or a reset link sets a password. It never signs in, so it skips no second step.
import { randomInt } from "node:crypto";
import { liveCredentials } from "@/lib/db/auth/credentials";
import { findPersonById, type StoredPerson } from "@/lib/db/people/people";
import { readSecurity } from "@/lib/db/people/security";
import { invalid, problem } from "@/lib/model/problem";
import { hashPassword } from "@/lib/server/auth/passwords";
import { storePassword, withPeopleLocked } from "@/lib/server/auth/people";
import { passwordsAreOff } from "@/lib/server/auth/sign-in";
import type { PublicContext } from "@/lib/server/core/context";
import { credentialKey, digestOf, type Storage } from "@/lib/server/core/sessions/credentials";

/** Leaves out characters that are easily confused when read aloud. */
const CHARACTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789";

export function newCode(): string {
  const group = (): string =>
    Array.from({ length: 4 }, () => CHARACTERS.charAt(randomInt(CHARACTERS.length))).join("");
  return [group(), group(), group()].join("-");
}

export function codeDigestOf(typed: string): string {
  return digestOf(typed.toUpperCase().replace(/[\s-]/g, ""));
}

async function linkWith(
  { db, now }: Storage,
  token: string,
): Promise<{ person: StoredPerson; codeDigest: string | null }> {
  const [link] = await liveCredentials(db, credentialKey("link", token), now());
  const person = link?.personId ? await findPersonById(db, link.personId) : undefined;
  if (link && person && !person.disabled) return { person, codeDigest: link.codeDigest };
  throw problem(
    403,
    "This link has been used or revoked, has expired, or still waits for a second admin. Ask the admin who gave it to you.",
  );
}

export async function openLink(
  context: PublicContext,
  token: string,
): Promise<{ email: string; joined: boolean; needsCode: boolean }> {
  const { person, codeDigest } = await linkWith(context, token);
  await context.note({ target: person.email });
  return { email: person.email, joined: person.joined, needsCode: codeDigest !== null };
}

export async function redeemLink(
  context: PublicContext,
  { token, password, code = "" }: { token: string; password: string; code?: string | undefined },
): Promise<{ email: string }> {
  const { person, codeDigest } = await linkWith(context, token);
  await context.note({ target: person.email });
  if (!(await readSecurity(context.db)).passwordSignIn) throw passwordsAreOff();
  if (codeDigest !== null && codeDigest !== codeDigestOf(code)) {
    throw invalid("code", "is not the one that the approving admin was given");
  }
  const passwordHash = await hashPassword(password);
  await withPeopleLocked(context, async (locked) => {
    await linkWith(locked, token);
    await storePassword(locked, person.email, passwordHash);
  });
  return { email: person.email };
}
