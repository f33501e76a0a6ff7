// A test proves that a login works. It never signs anyone in to Parapet.
import { keyOf } from "@/lib/db/engine/columns";
import type { MfaUser } from "@/lib/db/mfa/attempts";
import { CHALLENGE_TTL, PUSH_TTL, type Transaction, type Verdict } from "@/lib/model/mfa/mfa";
import type { MfaPolicy } from "@/lib/model/mfa/policy";
import { invalid, problem } from "@/lib/model/problem";
import { toIso } from "@/lib/model/time/time";
import type { Login, MfaClient, RequestDetails } from "@/lib/upstream/mfa/client";
import { noSuchUser } from "@/lib/upstream/mfa/errors";
import { noteVerdict, recordAttempt, transactionOf, type Tester } from "./attempts";
import { withinFailureLimit, withinPushLimit } from "./limits";
import { advance, ownTransaction } from "./transactions";
import { lookUp, mfaOf } from "./users";

type Credentials = Login & { password?: string | undefined };

/** The upstream wants none if the policy has none, and would count a missing one as wrong. */
function passwordFor({ methods }: MfaPolicy, given: string | undefined): string {
  if (methods.length === 0) return given ?? "";
  if (!methods.includes("password")) return "";
  if (!given) throw invalid("password", "is required by this user's policy");
  return given;
}

async function forUser<Result extends Verdict>(
  context: Tester,
  account: string,
  login: Login,
  work: (mfa: MfaClient, user: MfaUser, policy: MfaPolicy) => Promise<Result>,
): Promise<Result | Verdict> {
  const policy = await lookUp(context, account, login);
  const { username } = policy;
  if (username !== null) return work(await mfaOf(context, account), { account, username }, policy);
  await noteVerdict(context.note, noSuchUser);
  return noSuchUser;
}

export function tryPassword(
  context: Tester,
  account: string,
  input: Login & { password: string },
): Promise<Verdict> {
  return forUser(context, account, input, async (mfa, user) => {
    const verdict = await withinFailureLimit(context, user, () =>
      mfa.password(input, input.password),
    );
    await recordAttempt(context, user, "password", verdict);
    return verdict;
  });
}

export function tryOtp(
  context: Tester,
  account: string,
  input: Credentials & { otp: string },
): Promise<Verdict> {
  return forUser(context, account, input, async (mfa, user, policy) => {
    const password = passwordFor(policy, input.password);
    const verdict = await withinFailureLimit(context, user, () =>
      mfa.otp(input, password, input.otp),
    );
    await recordAttempt(context, user, "otp", verdict);
    return verdict;
  });
}

export function beginTransaction(
  context: Tester,
  account: string,
  input: Credentials & { type: "push" | "qrcode" },
  details: RequestDetails = {
    machineName: "Helpdesk test",
    osVersion: `Started by ${context.actor.email}`,
    domain: "Parapet",
  },
): Promise<Transaction> {
  const { type } = input;
  return forUser(context, account, input, async (mfa, user, policy) => {
    const password = passwordFor(policy, input.password);
    const start = (): Promise<Transaction> =>
      withinFailureLimit(context, user, () => mfa.start(type, input, password, details));
    const started = await (type === "push" ? withinPushLimit(context, user, start) : start());
    const expiresAt = context.now() + (type === "push" ? PUSH_TTL : CHALLENGE_TTL);
    await recordAttempt(context, user, type, started, { expiresAt });
    return started.state === "pending" ? { ...started, expires: toIso(expiresAt) } : started;
  });
}

export async function tryQrCode(
  context: Tester,
  account: string,
  input: Login & { transactionId: string; code: string },
): Promise<Verdict> {
  const row = await ownTransaction(context, { account, id: input.transactionId });
  const { state } = transactionOf(row, context.now());
  if (row.method !== "qrcode") throw invalid("transactionId", "is not that of a QR code");
  if (state === "authorized") throw problem(409, "This QR code has been answered already.");
  if (state === "expired") throw problem(409, "This QR code has run out. Make a new one.");

  return forUser(context, account, input, async (mfa, user) => {
    if (keyOf(user.username) !== row.userKey)
      throw invalid("login", "is not the user whom this QR code was made for");
    const verdict = await withinFailureLimit(context, user, () =>
      mfa.qrCode(input, input.transactionId, input.code),
    );
    // A mistyped answer can be retried, so only a final verdict ends the transaction.
    if (verdict.state === "denied" || verdict.state === "failed")
      await recordAttempt(context, user, "qrcode", verdict);
    else await advance(context, row, () => ({ verdict }));
    await noteVerdict(context.note, verdict, { method: "qrcode" });
    return verdict;
  });
}
