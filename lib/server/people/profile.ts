import type { ApiToken } from "@/lib/api/profile";
import { deleteCredentials, liveCredentials } from "@/lib/db/credentials";
import { updatePerson } from "@/lib/db/people";
import { invalid, problem } from "@/lib/model/problem";
import type { Preferences } from "@/lib/model/preferences";
import { DAY, toIso } from "@/lib/model/time";
import { issueCredential } from "@/lib/server/auth/credentials";
import { hashPassword, passwordMatches } from "@/lib/server/auth/passwords";
import { existingPerson, storePassword } from "@/lib/server/auth/people";
import { admit } from "@/lib/server/auth/rate-limit";
import type { Context } from "@/lib/server/setup/context";
import { whileSignedIn } from "./team";

const wrongPasswords = { most: 5, minutes: 15, of: "wrong passwords" };
const MOST_TOKENS = 50;

export async function setPreferences(
  context: Context,
  wanted: Partial<Preferences>,
): Promise<Preferences> {
  const { db, actor, note } = context;
  await note({ target: actor.email, details: wanted });
  if (Object.keys(wanted).length > 0) await updatePerson(db, actor.id, wanted);
  return (await existingPerson(context, actor.email)).preferences;
}

export async function replacePassword(
  context: Context,
  { current, password }: { current: string; password: string },
): Promise<void> {
  const { actor, session, note } = context;
  await note({ target: actor.email });
  const { refund } = await admit(context, wrongPasswords, `own-password:${actor.id}`);
  const { passwordHash } = await existingPerson(context, actor.email);
  if (!(await passwordMatches(current, passwordHash)))
    throw invalid("current", "is not your password");
  await refund();
  const newHash = await hashPassword(password);
  await whileSignedIn(context, (locked) =>
    storePassword(locked, actor.email, newHash, session?.digest),
  );
}

export async function ownTokens({ db, now, actor }: Context): Promise<ApiToken[]> {
  const tokens = await liveCredentials(db, { personId: actor.id, kind: "token" }, now());
  return tokens.map(({ id, name, createdAt, expiresAt }) => ({
    id,
    name: name ?? "From the command line",
    created: toIso(createdAt),
    expires: toIso(expiresAt),
  }));
}

export async function mintToken(
  context: Context,
  { name, days }: { name: string; days: number },
): Promise<string> {
  const { actor, now, note } = context;
  const expiresAt = now() + days * DAY;
  await note({ target: actor.email, details: { name, expires: toIso(expiresAt) } });
  return whileSignedIn(context, async (locked) => {
    if ((await ownTokens(locked)).length >= MOST_TOKENS) {
      throw problem(409, `The limit is ${MOST_TOKENS} tokens for one person. Revoke one first.`);
    }
    return issueCredential(locked, "token", actor.id, { name, expiresAt });
  });
}

export async function dropToken(context: Context, id: string): Promise<void> {
  const { db, actor, note } = context;
  const token = (await ownTokens(context)).find((one) => one.id === id);
  if (!token) throw problem(404, "You have no such token.");
  await note({ target: actor.email, details: { name: token.name } });
  await deleteCredentials(db, { personId: actor.id, kind: "token", id });
}
