import type { ApiToken } from "@/lib/api/people/profile";
import type { CredentialKey } from "@/lib/db/auth/credentials";
import { findPerson } from "@/lib/db/people/people";
import { personActor, type Actor, type Delegate } from "@/lib/model/people/actor";
import {
  can,
  commonScope,
  type AccountScope,
  type Permission,
  type Person,
} from "@/lib/model/people/people";
import type { AuditNote } from "@/lib/server/core/audit/audited";
import type { Services } from "./services";

export interface PublicContext extends Services {
  /** Adds to the audit record of this request. Never pass it a secret. */
  note: AuditNote;
}

/** The services, and the person with whose rights they are used. */
export interface ActorContext extends Services {
  actor: Person;
  /** Set if it is not the person who acts, but something that they own. */
  delegate?: Delegate;
  /** Aborted when the caller of a read hangs up. A write goes on, and has none. */
  signal?: AbortSignal | undefined;
}

/** What a use case gets for a request, once the person's permission has been checked. */
export interface Context extends ActorContext, PublicContext {
  /** The sign-in that the request came with. A token has none. */
  session?: CredentialKey | undefined;
  /** The API token that it came with. Its limit on accounts is already in `actor`. */
  token?: ApiToken | undefined;
  /** Where the request came from. */
  address: string;
}

export function actorOf({ actor, delegate }: ActorContext): Actor {
  return delegate ?? personActor(actor.email);
}

/**
 * A delegate has its owner's rights as they are now, in no more accounts than when it was saved.
 * Null if the owner is disabled, or lacks the permission.
 */
export async function delegateContext(
  services: Services,
  delegate: Delegate & { owner: string },
  savedScope: AccountScope,
  needed: Permission,
): Promise<ActorContext | null> {
  const owner = await findPerson(services.db, delegate.owner);
  if (!owner || owner.disabled || !can(owner, needed)) return null;
  const { id, email, role, scope } = owner;
  return {
    ...services,
    delegate,
    actor: { id, email, role, scope: commonScope(scope, savedScope) },
  };
}
