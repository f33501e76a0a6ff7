// Who gets in once the identity provider has said who they are.
import { z } from "zod";
import { credentialExists, deleteCredentials } from "@/lib/db/auth/credentials";
import {
  findLinkedPerson,
  findPerson,
  updatePerson,
  type SsoLink,
  type StoredPerson,
} from "@/lib/db/people/people";
import { ssoRefusals, type SsoRefusal } from "@/lib/model/auth/sso-refusals";
import { emailAddress } from "@/lib/model/people/people";
import { isProblem } from "@/lib/model/problem";
import { audited, type AuditNote } from "@/lib/server/core/audit/audited";
import type { Services } from "@/lib/server/core/services";
import type { Storage } from "@/lib/server/core/sessions/credentials";
import { admit } from "@/lib/server/core/sessions/rate-limit";
import { existingPerson, withPeopleLocked } from "./people";
import { signingIn, startSession } from "./sign-in";

export type SsoOutcome = { session: string } | { refusal: SsoRefusal };

const identity = z.object({
  iss: z.string().min(1),
  sub: z.string().min(1),
  // Lower case turns the Kelvin sign into a plain k, and so one person's address into another's.
  email: z
    .string()
    .refine((text) => text === text.normalize("NFC"))
    .pipe(emailAddress)
    .optional()
    .catch(undefined),
  email_verified: z.unknown().optional(),
  /** Entra ID's claim that the owner of the address's domain is verified. It sends no other. */
  xms_edov: z.unknown().optional(),
});

function noteRefusal(note: AuditNote, refusal: SsoRefusal): Promise<void> {
  return note({ outcome: "refused", details: { method: "sso", error: ssoRefusals[refusal] } });
}

/** The e-mail address is used only for the first sign-in, since it can later be reassigned. */
async function linkByAddress(
  { db, now }: Storage,
  link: SsoLink,
  verifiedEmail: string | undefined,
): Promise<StoredPerson | SsoRefusal> {
  if (verifiedEmail === undefined) return "unverified";
  const person = await findPerson(db, verifiedEmail);
  if (!person) return "notInvited";
  if (person.disabled) return "disabled";
  if (person.ssoLinked) return "otherAccount";
  if (!person.joined) {
    const invitation = { personId: person.id, kind: "link" } as const;
    if (!(await credentialExists(db, invitation, now()))) return "notInvited";
    await deleteCredentials(db, invitation);
    await updatePerson(db, person.id, { joinedAt: now() });
  }
  await updatePerson(db, person.id, link);
  return person;
}

function letIn(
  services: Services,
  link: SsoLink,
  verifiedEmail: string | undefined,
  address: string,
): Promise<SsoOutcome> {
  return withPeopleLocked(services, async (locked): Promise<SsoOutcome> => {
    const person =
      (await findLinkedPerson(locked.db, link)) ??
      (await linkByAddress(locked, link, verifiedEmail));
    if (typeof person === "string") return { refusal: person };
    if (person.disabled) return { refusal: "disabled" };
    return { session: await startSession(locked, person, "sso", address) };
  });
}

export async function signInWithSso(
  services: Services,
  claims: unknown,
  address: string,
): Promise<SsoOutcome> {
  const { iss, sub, email, email_verified, xms_edov } = identity.parse(claims);
  const link = { ssoIssuer: iss, ssoSubject: sub };
  const verifiedEmail = (email_verified ?? xms_edov) === true ? email : undefined;
  const linked = await findLinkedPerson(services.db, link);
  // An unverified address is recorded as the target, never as the actor.
  const actor = linked?.email ?? verifiedEmail ?? "unknown";
  return audited(services, { ...signingIn(actor, address), target: email }, async (note) => {
    const outcome = await letIn(services, link, verifiedEmail, address);
    if ("refusal" in outcome) await noteRefusal(note, outcome.refusal);
    else await note({ details: { method: "sso", ...(!linked && { linkedTo: sub }) } });
    return outcome;
  });
}

/** Their next single sign-on links them by address again. Sign-ins through the old link end. */
export function unlinkSso(storage: Storage, email: string): Promise<void> {
  return withPeopleLocked(storage, async (locked) => {
    const { id } = await existingPerson(locked, email);
    await updatePerson(locked.db, id, { ssoIssuer: null, ssoSubject: null });
    await deleteCredentials(locked.db, { personId: id, kind: "session", method: "sso" });
  });
}

const anonymousFailures = { max: 20, minutes: 15, of: "failed single sign-ons from one address" };

/**
 * Audits a provider callback that identified nobody. Anyone can fake one, so a flood is only
 * logged.
 */
export async function auditSsoFailure(
  services: Services,
  refusal: SsoRefusal,
  address: string,
): Promise<void> {
  try {
    await admit(services, anonymousFailures, "sso", address);
  } catch (error) {
    if (isProblem(error)) return;
    throw error;
  }
  await audited(services, signingIn("unknown", address), (note) => noteRefusal(note, refusal));
}
