// A valid input for each of the helpdesk's routes, in the first account.
import { mfaPassword as password } from "@/simulator/mfa/users";
import { apiClient } from "@/testing/api-client";
import type { RunningConsole } from "@/testing/console";
import { referenceOn } from "@/testing/mfa";
import type { Input } from "./records";

export async function mfaInputs(parapet: RunningConsole): Promise<Record<string, Input>> {
  const { upstream } = parapet;
  const account = parapet.accounts[0].accountId;
  const admin = apiClient(parapet, parapet.tokens.admin);
  const post = async (path: string, body: object) =>
    (await admin(`/accounts/${account}/mfa/${path}`, { body })).json;
  const on = (id: string, body?: object) => ({ params: { account, id }, body });
  const sending = (body: object) => ({ params: { account }, body });

  const standard = { login: "standard", password };
  const passwordless = { login: "passwordless" };
  await upstream.fixOtp("standard", "012345");
  const qr = await post("transactions", { ...standard, type: "qrcode" });
  const push = await post("transactions", { ...standard, type: "push" });
  const check = await post("caller-checks", passwordless);
  const grant = {
    login: "helpdesk",
    reason: "Inside ticket",
    identityCheck: "inPerson",
    acknowledge: true,
  };
  const [kept, dropped] = [await post("grants", grant), await post("grants", grant)];

  const mfa = "/accounts/{account}/mfa";
  return {
    [`POST ${mfa}/policy`]: sending(passwordless),
    [`GET ${mfa}/activity`]: { params: { account }, query: { username: "standard" } },
    [`POST ${mfa}/password`]: sending({ login: "passwordonly", password }),
    [`POST ${mfa}/otp`]: sending({ ...standard, otp: "012345" }),
    [`POST ${mfa}/transactions`]: sending({ ...standard, type: "push" }),
    [`POST ${mfa}/qrcode`]: sending({
      login: "standard",
      transactionId: qr.id,
      code: await upstream.scanQr(qr.qr),
    }),
    [`GET ${mfa}/transactions/{id}`]: on(push.id),
    [`DELETE ${mfa}/transactions/{id}`]: on(push.id),
    [`POST ${mfa}/caller-checks`]: sending(passwordless),
    [`POST ${mfa}/caller-checks/{id}/reference`]: on(check.id, {
      reference: await referenceOn(upstream, "passwordless"),
    }),
    [`GET ${mfa}/grants`]: { params: { account } },
    [`POST ${mfa}/grants`]: sending(grant),
    [`POST ${mfa}/grants/check`]: sending(passwordless),
    [`GET ${mfa}/grants/{id}`]: on(kept.id),
    [`POST ${mfa}/grants/{id}/verify`]: on(kept.id, { verificationCode: "000000" }),
    [`DELETE ${mfa}/grants/{id}`]: on(dropped.id),
  };
}
