import { updatePerson } from "@/lib/db/people/people";
import type { Preferences } from "@/lib/model/people/preferences";
import { invalid } from "@/lib/model/problem";
import { hashPassword, passwordMatches } from "@/lib/server/auth/passwords";
import { existingPerson, storePassword } from "@/lib/server/auth/people";
import type { Context } from "@/lib/server/core/context";
import { admit } from "@/lib/server/core/sessions/rate-limit";
import { whileSignedIn } from "./team";

const wrongPasswords = { max: 5, minutes: 15, of: "wrong passwords" };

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
