// The right password has been given, and only the MFA service's approval is missing.
import {
  attachTransaction,
  deleteCredentials,
  liveCredentials,
  type Credential,
} from "@/lib/db/auth/credentials";
import { readSecurity } from "@/lib/db/people/security";
import type { StepMethod, StepRequest } from "@/lib/model/auth/second-step";
import type { RecordKey } from "@/lib/model/lists/list";
import type { Transaction } from "@/lib/model/mfa/mfa";
import { problem, type Problem } from "@/lib/model/problem";
import { audited, type AuditNote } from "@/lib/server/core/audit/audited";
import type { Services } from "@/lib/server/core/services";
import { credentialKey, personWith } from "@/lib/server/core/sessions/credentials";
import { admit } from "@/lib/server/core/sessions/rate-limit";
import type { Tester } from "@/lib/server/mfa/attempts";
import { beginTransaction, tryOtp, tryQrCode } from "@/lib/server/mfa/test-login";
import { giveUp, pollTransaction } from "@/lib/server/mfa/transactions";
import { withPeopleLocked } from "./people";
import { signingIn, startSession } from "./sign-in";
import { mfaLoginOf, stepOfferFor } from "./step-offer";

export type StepOutcome = { session: string } | { verdict: Transaction };

const tries = { max: 20, minutes: 15, of: "tries at the second step" };

const runOut = (): Problem => problem(401, "This sign-in has run out. Start again.");

async function ask(
  tester: Tester,
  account: string,
  { id, transactionId }: Credential,
  request: StepRequest,
): Promise<Transaction> {
  const { actor, address } = tester;
  const user = mfaLoginOf(actor.email, address);
  const started = (): RecordKey => {
    if (transactionId === null) throw problem(409, "Send a push, or ask for a QR code, first.");
    return { account, id: transactionId };
  };
  const checkAllowed = async (method: StepMethod): Promise<void> => {
    const { methods } = await stepOfferFor(tester, account, actor.email, address);
    if (!methods.includes(method)) throw problem(403, "Your policy does not allow this method.");
  };

  switch (request.step) {
    case "poll":
      return pollTransaction(tester, started());
    case "cancel":
      return giveUp(tester, started());
    case "answer":
      return tryQrCode(tester, account, {
        ...user,
        transactionId: started().id,
        code: request.code,
      });
    case "otp":
      await checkAllowed("otp");
      return tryOtp(tester, account, { ...user, password: request.password, otp: request.code });
    case "push":
    case "qrcode": {
      await checkAllowed(request.step);
      const begun = await beginTransaction(
        tester,
        account,
        { ...user, password: request.password, type: request.step },
        { machineName: "Sign-in to Parapet", osVersion: `From ${address}`, domain: "Parapet" },
      );
      if (begun.id !== undefined) await attachTransaction(tester.db, id, begun.id);
      return begun;
    }
  }
}

/** `pending` is the secret from the browser's cookie. It yields one session at most. */
export async function takeSecondStep(
  services: Services,
  pending: string,
  request: StepRequest,
  address: string,
): Promise<StepOutcome> {
  const { db, now } = services;
  const key = credentialKey("secondStep", pending);
  const [credential] = await liveCredentials(db, key, now());
  const actor = await personWith(services, "secondStep", pending);
  const { secondStepAccount: account } = await readSecurity(db);
  if (!credential || !actor || account === null) throw runOut();

  const subject = signingIn(actor.email, address);
  const attempt = (note: AuditNote): Promise<Transaction> =>
    ask({ ...services, actor, address, note }, account, credential, request);
  // A poll is not audited, but the verdict that it finds is.
  const isPoll = request.step === "poll";
  if (!isPoll) await admit(services, tries, `second-step:${actor.id}`);
  const verdict = await (isPoll
    ? attempt(() => Promise.resolve())
    : audited(services, { ...subject, event: "person.secondStepTried", account }, attempt));
  if (verdict.state !== "authorized") return { verdict };

  return audited(services, subject, async (note) => {
    await note({ details: { secondStep: true } });
    return withPeopleLocked(services, async (locked) => {
      if (!(await personWith(locked, "secondStep", pending))) throw runOut();
      await deleteCredentials(locked.db, key);
      return { session: await startSession(locked, actor, "password", address) };
    });
  });
}
