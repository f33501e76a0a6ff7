import "server-only";
import { cookies } from "next/headers";
import { connection } from "next/server";
import { cache } from "react";
import type { Me } from "@/lib/api/people/me";
import { readSecurity } from "@/lib/db/people/security";
import { roles, type Person } from "@/lib/model/people/people";
import type { SignInOptions } from "@/lib/model/people/security";
import { cookieFor, personWith } from "@/lib/server/core/sessions/credentials";
import { sharedServices } from "@/lib/server/core/shared-services";
import { currentRevisions } from "@/lib/server/core/sync/report";
import { needsFirstAdmin } from "./first-admin";
import { describePerson } from "./people";

const signedInPerson = cache(async (): Promise<Person | undefined> => {
  const jar = await cookies();
  const services = sharedServices();
  const secret = jar.get(cookieFor(services, "session").name)?.value;
  return secret ? personWith(services, "session", secret) : undefined;
});

/** Only for deciding what to render. A page's data comes from routes, which do their own checks. */
export const currentPerson = cache(async (): Promise<Me | null> => {
  const person = await signedInPerson();
  return person ? describePerson(sharedServices(), person) : null;
});

/** What the shell starts with, or null if nobody is signed in. */
export async function shellStart(): Promise<{ me: Me; revisions: Record<string, number> } | null> {
  const actor = await signedInPerson();
  if (!actor) return null;
  // First, so that a change after `me` was read shows as a newer revision.
  const revisions = await currentRevisions({ ...sharedServices(), actor });
  const me = await currentPerson();
  return me && { me, revisions };
}

export async function signInOptions(): Promise<SignInOptions> {
  await connection();
  const { demo, db, settings } = sharedServices();
  return {
    demoRoles: demo ? [...roles] : [],
    needsFirstAdmin: await needsFirstAdmin(db),
    byPassword: (await readSecurity(db)).passwordSignIn,
    bySso: settings.oidc !== undefined,
  };
}
