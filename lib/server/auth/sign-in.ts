import { setTimeout as delay } from "node:timers/promises";
import { deleteAttempts } from "@/lib/db/attempts";
import { deleteCredentials } from "@/lib/db/credentials";
import { findPerson } from "@/lib/db/people";
import { emailAddress, type Role } from "@/lib/model/people";
import { problem } from "@/lib/model/problem";
import { audited, type Deed } from "@/lib/server/audit/audited";
import type { Services } from "@/lib/server/setup/services";
import { credentialKey, issueCredential, personWith } from "./credentials";
import { passwordMatches } from "./passwords";
import { admitSignIn, signInSubject } from "./sign-in-limit";

const signingIn = (actor: string, address: string): Deed => ({
  event: "person.signedIn",
  actor,
  via: "browser",
  address,
});

/** Answers the secret of the new sign-in. */
export async function signInWithPassword(
  services: Services,
  { email: typed, password }: { email: string; password: string },
  address: string,
): Promise<string> {
  const email = emailAddress.safeParse(typed).data ?? "";
  await delay(await admitSignIn(services, email, address));
  const person = await findPerson(services.db, email);
  // What a stranger typed is not recorded: it may be a password in the wrong field.
  return audited(services, signingIn(person?.email ?? "unknown", address), async () => {
    const matches = await passwordMatches(password, person?.passwordHash ?? null);
    if (!person || !matches || person.disabled)
      throw problem(401, "The email or the password is wrong.");
    await deleteAttempts(services.db, { subject: signInSubject(email), address });
    return issueCredential(services, "session", person.id);
  });
}

export function demoAddressOf(role: Role): string {
  return `${role}@corp.example`;
}

export async function signInToDemo(
  services: Services,
  role: Role,
  address: string,
): Promise<string> {
  const person = services.demo ? await findPerson(services.db, demoAddressOf(role)) : undefined;
  if (!person) throw problem(403, "One-click sign-in exists only in the demo.");
  return audited(services, signingIn(person.email, address), () =>
    issueCredential(services, "session", person.id),
  );
}

export async function signOut(services: Services, secret: string, address: string): Promise<void> {
  const person = await personWith(services, "session", secret);
  if (!person) return;
  const deed = { ...signingIn(person.email, address), event: "person.signedOut" } as const;
  await audited(services, deed, () =>
    deleteCredentials(services.db, credentialKey("session", secret)),
  );
}
