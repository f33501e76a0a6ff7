// Wrong codes block a user's token, and a flood of pushes wears a user into approving one.
import { randomUUID } from "node:crypto";
import { insertAttempt } from "@/lib/db/auth/attempts";
import { keyOf } from "@/lib/db/engine/columns";
import type { Db } from "@/lib/db/engine/database";
import type { MfaUser } from "@/lib/db/mfa/attempts";
import { isBarred, type Verdict } from "@/lib/model/mfa/mfa";
import type { Services } from "@/lib/server/core/services";
import { admit, type RateLimit } from "@/lib/server/core/sessions/rate-limit";
import { hadNoEffect } from "@/lib/upstream/failure";

const failures = { max: 5, minutes: 15, of: "failed MFA attempts for one user" };
// Counted apart, because failed tests are what leads to a grant. Together they stay within the ten
// wrong passwords after which the vendor blocks a user.
const grantFailures = { max: 5, minutes: 15, of: "failed forgot-token tries for one user" };
const pushes = { max: 3, minutes: 5, of: "pushes to one user" };

const subject = (kind: string, { account, username }: MfaUser): string =>
  `mfa-${kind}:${account}:${keyOf(username)}`;

type Limited = <Result extends Verdict>(
  services: Services,
  user: MfaUser,
  attempt: () => Promise<Result>,
) => Promise<Result>;

/** An attempt whose response was lost counts too, because it may have counted upstream. */
function limited(kind: string, limit: RateLimit, counts: (verdict: Verdict) => boolean): Limited {
  return async (services, user, attempt) => {
    const { refund } = await admit(services, limit, subject(kind, user));
    const verdict = await attempt().catch(async (error: unknown) => {
      if (hadNoEffect(error)) await refund();
      throw error;
    });
    if (!counts(verdict)) await refund();
    return verdict;
  };
}

export const withinFailureLimit = limited("failure", failures, ({ state }) => state === "denied");
export const withinPushLimit = limited("push", pushes, ({ state }) => state === "pending");
export const withinGrantLimit = limited("grant", grantFailures, costsGrantTry);

/** Only a wrong password or code counts, since the user can do nothing about an error or a block. */
export function costsGrantTry(verdict: Verdict): boolean {
  return verdict.state === "denied" && !isBarred(verdict);
}

/** Throws if the user's next try at a grant would be refused. */
export async function requireGrantTry(services: Services, user: MfaUser): Promise<void> {
  const { refund } = await admit(services, grantFailures, subject("grant", user));
  await refund();
}

/** For a failure that is discovered later, such as a push that is denied. */
export function countFailure(db: Db, user: MfaUser, at: number): Promise<void> {
  return insertAttempt(
    db,
    { id: randomUUID(), subject: subject("failure", user), address: "", at },
    0,
  );
}
