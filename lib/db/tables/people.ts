import type { Generated } from "kysely";
import type { Role } from "@/lib/model/people/people";
import type { Theme } from "@/lib/model/people/preferences";
import type { Json, Time } from "./values";

export interface PeopleTables {
  people: {
    id: string;
    email: string;
    role: Role;
    scope: Json;
    passwordHash: string | null;
    createdAt: Time;
    disabledAt: Time | null;
    /** Null until an invitation is accepted. */
    joinedAt: Time | null;
    lastSignInAt: Time | null;
    lastSsoAt: Time | null;
    /** With `ssoSubject`, who they are to the identity provider. Set by their first single sign-on. */
    ssoIssuer: string | null;
    ssoSubject: string | null;
    theme: Theme;
    timeZone: string;
  };
  credentials: {
    id: string;
    digest: string;
    /** A `link` sets a password. A `secondStep` is a sign-in that still needs the MFA service. */
    kind: "session" | "token" | "setup" | "link" | "secondStep";
    personId: string | null;
    createdAt: Time;
    expiresAt: Time | null;
    /** Tokens only. */
    name: string | null;
    /** Tokens only: 1 if it may change nothing, and the accounts that it is limited to. */
    readOnly: Generated<0 | 1>;
    scope: Generated<Json>;
    /** Set on a token restored from a backup, until its owner or an admin resumes it. */
    suspendedAt: Time | null;
    /** Sessions only. */
    method: "password" | "sso" | "demo" | null;
    /** Set on a link that works only with a second admin's code. */
    codeDigest: string | null;
    /** Second steps only: the latest push or QR code. */
    transactionId: string | null;
  };
  /** At most one row. */
  security: { id: 1; settings: Json };
  /** A row is deleted once it is decided or expires. The audit log keeps the history. */
  pendingChanges: {
    id: string;
    change: Json;
    linkDigest: string | null;
    requestedBy: string;
    requestedAt: Time;
  };
}
