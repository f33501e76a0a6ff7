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
    /** Of a token. */
    name: string | null;
    /** Of a token that a restore brought back, until its owner or an admin resumes it. */
    suspendedAt: Time | null;
    /** Of a session. */
    method: "password" | "sso" | "demo" | null;
    /** Of a link that works only with a second admin's code. */
    codeDigest: string | null;
    /** Of a second step: the push or QR code that it started last. */
    transactionId: string | null;
  };
  /** At most one row. */
  security: { id: 1; settings: Json };
  /** A row goes once it is decided or lapses: the audit log is the history. */
  pendingChanges: {
    id: string;
    change: Json;
    linkDigest: string | null;
    requestedBy: string;
    requestedAt: Time;
  };
}
