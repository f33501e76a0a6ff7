// The real user may approve a push by reflex. Only someone who holds the phone can read its details.
import { createHmac, randomInt } from "node:crypto";
import { mfaAttemptsOf, type MfaUser } from "@/lib/db/mfa/attempts";
import type { RecordKey } from "@/lib/model/lists/list";
import { CHALLENGE_TTL, type Transaction } from "@/lib/model/mfa/mfa";
import { whyNoCallerCheck } from "@/lib/model/mfa/policy";
import { invalid, problem } from "@/lib/model/problem";
import { counted } from "@/lib/model/text/words";
import { MINUTE, toIso } from "@/lib/model/time/time";
import type { Context } from "@/lib/server/core/context";
import type { Login } from "@/lib/upstream/mfa/client";
import { noteVerdict, recordAttempt } from "./attempts";
import { withinFailureLimit, withinPushLimit } from "./limits";
import { advance, ownTransaction, withReference } from "./transactions";
import { existingUser, mfaOf } from "./users";

/** None looks like another, and a reference never looks like a one-time code, which nobody should read out. */
const [LETTERS, DIGITS] = ["ACFHJKLMRTUWXY", "34679"];
const TRIES = 3;
const VERIFIED_FOR = 15 * MINUTE;

function newReference(): string {
  const draw = (from: string): string => from.charAt(randomInt(from.length));
  return draw(LETTERS) + Array.from({ length: 5 }, () => draw(LETTERS + DIGITS)).join("");
}

function digestOf({ cipher }: Context, reference: string): string {
  return createHmac("sha256", cipher.keyFor("caller reference")).update(reference).digest("hex");
}

export async function beginCallerCheck(
  context: Context,
  account: string,
  login: Login,
): Promise<Transaction> {
  const { user, policy } = await existingUser(context, account, login);
  const disabledReason = whyNoCallerCheck(policy);
  if (disabledReason) throw problem(409, disabledReason);

  const mfa = await mfaOf(context, account);
  const reference = newReference();
  const details = {
    machineName: `Reference ${reference.slice(0, 3)}-${reference.slice(3)}`,
    osVersion: "Approve only if you are talking to the helpdesk now",
    domain: "Helpdesk",
  };
  const started = await withinPushLimit(context, user, () =>
    withinFailureLimit(context, user, () => mfa.start("push", login, "", details)),
  );
  const expiresAt = context.now() + CHALLENGE_TTL;
  const referenceDigest = digestOf(context, reference);
  await recordAttempt(context, user, "callerCheck", started, { expiresAt, referenceDigest });
  if (started.state !== "pending") return started;
  return { ...started, expires: toIso(expiresAt), referenceAccepted: false };
}

export async function checkReference(
  context: Context,
  key: RecordKey,
  reference: string,
): Promise<Transaction> {
  const known = await ownTransaction(context, key);
  if (known.method !== "callerCheck") throw problem(404, "This transaction is not a caller check.");
  const right = known.referenceDigest === digestOf(context, reference);
  await context.note({ target: known.username, details: { right } });

  let triesLeft = 0;
  const latest = await advance(context, known, (row, current) => {
    if (right) {
      const push = current.progress === "approved" ? ({ state: "authorized" } as const) : current;
      return { verdict: withReference(push, true), referenceAccepted: 1 };
    }
    const wrongReferences = row.wrongReferences + 1;
    triesLeft = TRIES - wrongReferences;
    const message =
      "The reference was wrong three times. The caller may not be holding the user’s phone.";
    return {
      verdict: triesLeft > 0 ? current : { state: "denied", whose: "user", message },
      wrongReferences,
    };
  });
  if (triesLeft > 0)
    throw invalid(
      "reference",
      `is not the one on the phone; ${counted(triesLeft, "try", "tries")} left`,
    );
  await noteVerdict(context.note, latest);
  return latest;
}

export async function hasVerified({ db, now, actor }: Context, user: MfaUser): Promise<boolean> {
  const recent = await mfaAttemptsOf(db, user, now() - VERIFIED_FOR);
  return recent.some(
    ({ method, state, by }) =>
      method === "callerCheck" && state === "authorized" && by === actor.email,
  );
}
