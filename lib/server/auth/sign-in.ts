import { setTimeout as delay } from "node:timers/promises";
import { deleteAttempts } from "@/lib/db/auth/attempts";
import { deleteCredentials, type Credential } from "@/lib/db/auth/credentials";
import { findPerson, updatePerson, type StoredPerson } from "@/lib/db/people/people";
import { readSecurity } from "@/lib/db/people/security";
import type { StepOffer } from "@/lib/model/auth/second-step";
import { personActor } from "@/lib/model/people/actor";
import { emailAddress, type Person, type Role } from "@/lib/model/people/people";
import { problem, type Problem } from "@/lib/model/problem";
import { audited, type AuditSubject } from "@/lib/server/core/audit/audited";
import type { Services } from "@/lib/server/core/services";
import {
  credentialKey,
  issueCredential,
  personWith,
  type Storage,
} from "@/lib/server/core/sessions/credentials";
import { passwordMatches } from "./passwords";
import { withPeopleLocked } from "./people";
import { admitSignIn, signInSubject } from "./sign-in-limit";
import { stepOfferFor } from "./step-offer";

/** Each string is a secret to be set as a cookie. */
export type PasswordOutcome = { session: string } | { pending: string; secondStep: StepOffer };

export function signingIn(name: string, address: string): AuditSubject {
  return { event: "person.signedIn", actor: personActor(name), via: "browser", address };
}

const wrong = (): Problem => problem(401, "The email or the password is wrong.");

export function passwordsAreOff(): Problem {
  return problem(403, "Password sign-in is switched off. Use single sign-on.");
}

/** Returns the secret of the new sign-in. */
export async function startSession(
  storage: Storage,
  { id, email }: Person,
  method: Credential["method"],
  address: string,
): Promise<string> {
  const at = storage.now();
  await updatePerson(storage.db, id, {
    lastSignInAt: at,
    ...(method === "sso" && { lastSsoAt: at }),
  });
  await deleteAttempts(storage.db, { subject: signInSubject(email), address });
  return issueCredential(storage, "session", id, { method });
}

/** Hashing is slow, so check that no reset or change of settings happened meanwhile. */
function ifUnchanged(
  services: Services,
  person: StoredPerson,
  secondStepAccount: string | null,
  issue: (storage: Storage) => Promise<string>,
): Promise<string> {
  return withPeopleLocked(services, async (locked) => {
    const present = await findPerson(locked.db, person.email);
    const security = await readSecurity(locked.db);
    if (present?.passwordHash !== person.passwordHash || present.disabled) throw wrong();
    if (!security.passwordSignIn || security.secondStepAccount !== secondStepAccount) {
      throw problem(409, "The sign-in settings have just changed. Try again.");
    }
    return issue(locked);
  });
}

export async function signInWithPassword(
  services: Services,
  { email: typed, password }: { email: string; password: string },
  address: string,
): Promise<PasswordOutcome> {
  const email = emailAddress.safeParse(typed).data ?? "";
  await delay(await admitSignIn(services, email, address));
  const person = await findPerson(services.db, email);
  const { passwordSignIn, secondStepAccount: account } = await readSecurity(services.db);
  // An unknown address is not recorded: it may be a password typed into the wrong field.
  const subject = signingIn(person?.email ?? "unknown", address);

  const matches = passwordSignIn && (await passwordMatches(password, person?.passwordHash ?? null));
  if (!person || !matches || person.disabled) {
    const refusal = passwordSignIn ? wrong() : passwordsAreOff();
    return audited(services, subject, () => Promise.reject(refusal));
  }
  if (account === null) {
    return audited(services, subject, async () => ({
      session: await ifUnchanged(services, person, null, (locked) =>
        startSession(locked, person, "password", address),
      ),
    }));
  }
  return audited(services, { ...subject, event: "person.secondStepAsked" }, async () => ({
    secondStep: await stepOfferFor(services, account, email, address),
    pending: await ifUnchanged(services, person, account, (locked) =>
      issueCredential(locked, "secondStep", person.id),
    ),
  }));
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
  return audited(services, signingIn(person.email, address), async () => {
    if (person.disabled) throw problem(403, `${person.email} is disabled.`);
    return startSession(services, person, "demo", address);
  });
}

export async function signOut(services: Services, secret: string, address: string): Promise<void> {
  const person = await personWith(services, "session", secret);
  if (!person) return;
  const subject = { ...signingIn(person.email, address), event: "person.signedOut" } as const;
  await audited(services, subject, () =>
    deleteCredentials(services.db, credentialKey("session", secret)),
  );
}
