import "server-only";
import { cookies } from "next/headers";
import { connection } from "next/server";
import { cache } from "react";
import type { Me } from "@/lib/api/people/me";
import { readSecurity } from "@/lib/db/people/security";
import { roles } from "@/lib/model/people/people";
import type { SignInOptions } from "@/lib/model/people/security";
import { cookieFor, personWith } from "@/lib/server/core/sessions/credentials";
import { sharedServices } from "@/lib/server/core/shared-services";
import { needsFirstAdmin } from "./first-admin";
import { describePerson } from "./people";

/** Only for deciding what to render. A page's data comes from routes, which do their own checks. */
export const currentPerson = cache(async (): Promise<Me | null> => {
  const jar = await cookies();
  const services = sharedServices();
  const secret = jar.get(cookieFor(services, "session").name)?.value;
  const person = secret && (await personWith(services, "session", secret));
  return person ? describePerson(services, person) : null;
});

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
