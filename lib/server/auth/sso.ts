// Who gets in once the identity provider has said who they are.
import { z } from "zod";
import { credentialExists, deleteCredentials } from "@/lib/db/credentials";
import { findPerson, updatePerson } from "@/lib/db/people";
import { emailAddress } from "@/lib/model/people";
import { isProblem } from "@/lib/model/problem";
import { ssoRefusals, type SsoRefusal } from "@/lib/model/sso-refusals";
import { audited, type AuditNote } from "@/lib/server/audit/audited";
import type { Services } from "@/lib/server/setup/services";
import { withPeopleLocked } from "./people";
import { admit } from "./rate-limit";
import { signingIn, startSession } from "./sign-in";

export type SsoOutcome = { session: string } | { refusal: SsoRefusal };

const identity = z.object({
  // Lower case turns the Kelvin sign into a plain k, and so one person's address into another's.
  email: z
    .string()
    .refine((text) => text === text.normalize("NFC"))
    .pipe(emailAddress),
  email_verified: z.unknown().optional(),
});

function noteRefusal(note: AuditNote, refusal: SsoRefusal): Promise<void> {
  return note({ outcome: "refused", details: { method: "sso", error: ssoRefusals[refusal] } });
}

function letIn(services: Services, email: string, address: string): Promise<SsoOutcome> {
  return withPeopleLocked(services, async (locked): Promise<SsoOutcome> => {
    const { db, now } = locked;
    const person = await findPerson(db, email);
    if (!person) return { refusal: "notInvited" };
    if (person.disabled) return { refusal: "disabled" };
    if (!person.joined) {
      const invitation = { personId: person.id, kind: "link" } as const;
      if (!(await credentialExists(db, invitation, now()))) return { refusal: "notInvited" };
      await deleteCredentials(db, invitation);
      await updatePerson(db, person.id, { joinedAt: now() });
    }
    return { session: await startSession(locked, person, "sso", address) };
  });
}

export function signInWithSso(
  services: Services,
  claims: unknown,
  address: string,
): Promise<SsoOutcome> {
  const { email, email_verified: verified } = identity.safeParse(claims).data ?? {};
  const known = verified === true ? email : undefined;
  // An address that is only claimed is the target of the record, and never its actor.
  const deed = { ...signingIn(known ?? "unknown", address), target: email };
  return audited(services, deed, async (note) => {
    const outcome: SsoOutcome = known
      ? await letIn(services, known, address)
      : { refusal: "unverified" };
    if ("refusal" in outcome) await noteRefusal(note, outcome.refusal);
    else await note({ details: { method: "sso" } });
    return outcome;
  });
}

const nameless = { most: 20, minutes: 15, of: "failed single sign-ons from one address" };

/** For a return from the provider that named nobody. Anyone can fake one, so a flood is only logged. */
export async function auditSsoFailure(
  services: Services,
  refusal: SsoRefusal,
  address: string,
): Promise<void> {
  try {
    await admit(services, nameless, "sso", address);
  } catch (error) {
    if (isProblem(error)) return;
    throw error;
  }
  await audited(services, signingIn("unknown", address), (note) => noteRefusal(note, refusal));
}
