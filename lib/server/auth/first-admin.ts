import { credentialExists } from "@/lib/db/auth/credentials";
import { inTransaction, type Db } from "@/lib/db/engine/database";
import { allPeople } from "@/lib/db/people/people";
import { problem } from "@/lib/model/problem";
import type { PublicContext } from "@/lib/server/core/context";
import type { Services } from "@/lib/server/core/services";
import { credentialKey, issueCredential } from "@/lib/server/core/sessions/credentials";
import { hashPassword } from "./passwords";
import { addPerson, PEOPLE_LOCK } from "./people";

export async function needsFirstAdmin(db: Db): Promise<boolean> {
  return !(await allPeople(db)).some(({ role }) => role === "admin");
}

/** The token is in the fragment, which browsers send to no server and so to no log. */
export async function firstAdminLink(services: Services): Promise<string | null> {
  if (!(await needsFirstAdmin(services.db))) return null;
  return `${services.settings.origins[0]}/setup#${await issueCredential(services, "setup", null)}`;
}

export async function becomeFirstAdmin(
  context: PublicContext,
  { token, email, password }: { token: string; email: string; password: string },
): Promise<{ email: string }> {
  const { db, now } = context;
  const checkLink = async (reader: Db): Promise<void> => {
    if (await credentialExists(reader, credentialKey("setup", token), now())) return;
    const advice = "Sign in, or restart Parapet for a new link if there is no admin yet.";
    throw problem(403, `This link has been used, has expired or is not complete. ${advice}`);
  };
  await checkLink(db);
  await context.note({ target: email, details: { role: "admin" } });
  const passwordHash = await hashPassword(password);
  await inTransaction(db, PEOPLE_LOCK, async (trx) => {
    await checkLink(trx);
    await addPerson({ db: trx, now }, { email, role: "admin", scope: "all" }, passwordHash);
  });
  return { email };
}
