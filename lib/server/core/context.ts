import type { CredentialKey } from "@/lib/db/auth/credentials";
import type { Person } from "@/lib/model/people/people";
import type { AuditNote } from "@/lib/server/core/audit/audited";
import type { Services } from "./services";

export interface PublicContext extends Services {
  /** Adds to the audit record of this request. Never pass it a secret. */
  note: AuditNote;
}

/** What a use case gets: the services, and a person whose permission has been checked. */
export interface Context extends PublicContext {
  actor: Person;
  /** The sign-in that the request came with. A token or a timer has none. */
  session?: CredentialKey | undefined;
  /** Where the request came from. */
  address: string;
  /** Aborted when the client of a read disconnects. Writes have no signal, and run to the end. */
  signal?: AbortSignal | undefined;
}
