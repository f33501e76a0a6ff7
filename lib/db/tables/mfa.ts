import type { GrantState, IdentityCheck } from "@/lib/model/mfa/grant";
import type { AttemptMethod, VerdictState } from "@/lib/model/mfa/mfa";
import type { Flag, Json, Key, Keyed, Time } from "./values";

interface OfUser extends Keyed {
  username: string;
  userKey: Key;
  by: string;
  at: Time;
}

export interface MfaTables {
  /** Test logins and caller checks. It holds no password and no code. */
  mfaAttempts: OfUser & {
    method: AttemptMethod;
    state: VerdictState;
    verdict: Json;
    transactionId: string | null;
    expiresAt: Time | null;
    referenceDigest: string | null;
    referenceAccepted: Flag;
    wrongReferences: number;
  };
  grants: OfUser & {
    email: string | null;
    hours: number;
    reason: string;
    identityCheck: IdentityCheck;
    byKey: Key;
    warnings: Json;
    state: GrantState;
    tries: number;
    deadline: Time | null;
    until: Time | null;
    note: string | null;
    /**
     * The encrypted activation and verification codes. They and the link are cleared when the grant
     * ends.
     */
    sealedCodes: string | null;
    linkDigest: string | null;
    searchText: string;
  };
}
