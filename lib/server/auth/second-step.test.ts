import { expect } from "vitest";
import type { StepRequest } from "@/lib/model/auth/second-step";
import { MINUTE } from "@/lib/model/time/time";
import { redeemLink } from "@/lib/server/people/links";
import { renewLink, switchPerson } from "@/lib/server/people/people";
import { setSecurity } from "@/lib/server/people/security";
import { mfaPassword as password } from "@/simulator/mfa/users";
import type { InProcess } from "@/testing/in-process";
import { enrolled, holderOf, passwordSignIn, test as base, tokenOf } from "@/testing/people";
import { takeSecondStep } from "./second-step";

const secondStepAccount = "ACC-1048213";

const test = base.extend<{ required: void }>({
  required: [
    async ({ admin }, use) => {
      await setSecurity(admin, { secondStepAccount });
      await use();
    },
    { auto: true },
  ],
});

/** Gives the right password, and answers a way to take steps in that sign-in. */
async function begin(parapet: InProcess, name: string, ownPassword?: string) {
  const outcome = await passwordSignIn(parapet, name, ownPassword);
  if (!("pending" in outcome)) throw new Error("The password alone signed in");
  expect(await holderOf(parapet, { session: outcome.pending })).toBeUndefined();
  return (request: StepRequest) =>
    takeSecondStep(parapet.services, outcome.pending, request, "203.0.113.5");
}

test("a push signs in once it is approved, once, and only the sign-in that sent it", async ({
  parapet,
  upstream,
}) => {
  const [step, other] = [await begin(parapet, "admin"), await begin(parapet, "admin")];
  await expect(step({ step: "push" })).rejects.toThrow(
    "password: is required by this user's policy",
  );
  await step({ step: "push", password });
  expect(await step({ step: "poll" })).toMatchObject({ verdict: { state: "pending" } });

  await upstream.answerPush("admin", "approve");

  await expect(other({ step: "poll" })).rejects.toThrow("Send a push");
  expect(await holderOf(parapet, await step({ step: "poll" }))).toBe("admin@corp.example");
  await expect(step({ step: "poll" })).rejects.toThrow("This sign-in has run out.");
});

test("a push that is denied, or approved after it was cancelled, signs nobody in", async ({
  parapet,
  upstream,
}) => {
  const step = await begin(parapet, "admin");
  await step({ step: "push", password });
  await upstream.answerPush("admin", "deny");
  expect(await step({ step: "poll" })).toMatchObject({ verdict: { state: "denied" } });

  await step({ step: "push", password });
  await step({ step: "cancel" });
  await upstream.answerPush("admin", "approve");
  expect(await step({ step: "poll" })).toMatchObject({ verdict: { state: "expired" } });
});

test("a QR code and a one-time code sign in, and wrong ones are limited", async ({
  parapet,
  upstream,
}) => {
  await enrolled(parapet, "passwordless", "viewer");
  const step = await begin(parapet, "passwordless");
  const shown = await step({ step: "qrcode" });
  const code = await upstream.scanQr(("verdict" in shown && shown.verdict.qr) || "");
  expect(await holderOf(parapet, await step({ step: "answer", code }))).toBe(
    "passwordless@corp.example",
  );

  await upstream.fixOtp("admin", "012345");
  const right = { step: "otp", password, code: "012345" } as const;
  expect(await holderOf(parapet, await (await begin(parapet, "admin"))(right))).toBe(
    "admin@corp.example",
  );
  const guess = await begin(parapet, "admin");
  for (let count = 0; count < 5; count++)
    expect(await guess({ ...right, code: "999999" })).toHaveProperty("verdict");
  await expect(guess(right)).rejects.toThrow("The limit is 5 failed MFA attempts");
});

test("a pending sign-in ends after ten minutes, or when the person is disabled", async ({
  parapet,
  admin,
  analyst,
}) => {
  const slow = await begin(parapet, "analyst");
  parapet.advance(10 * MINUTE);
  await expect(slow({ step: "push", password })).rejects.toThrow("has run out");

  const step = await begin(parapet, "analyst");
  await step({ step: "push", password });
  await parapet.upstream.answerPush("analyst", "approve");
  await switchPerson(admin, analyst.actor.id, "disable");
  await expect(step({ step: "poll" })).rejects.toThrow("has run out");
});

test("a reset link leads to the second step like any password", async ({
  parapet,
  admin,
  analyst,
}) => {
  const token = tokenOf(await renewLink(admin, analyst.actor.id));
  await redeemLink(admin, { token, password: "a password of their own" });
  expect(await passwordSignIn(parapet, "analyst", "a password of their own")).toEqual({
    pending: expect.any(String),
    secondStep: { methods: ["push", "qrcode", "otp"], needsPassword: true },
  });
});

test.for([
  ["stranger", "knows no user"],
  ["blocked", "is blocked"],
  ["forgot", "forgot-token mode"],
  ["passwordonly", "allows no push"],
  ["corp\\standard", "takes this address for another user"],
] as const)(
  "%s cannot pass, and cannot switch it on",
  async ([name, reason], { parapet, admin }) => {
    const person = await enrolled(parapet, name, "admin");
    await expect(passwordSignIn(parapet, name)).rejects.toThrow(reason);

    await setSecurity(admin, { secondStepAccount: null });
    await expect(setSecurity(person, { secondStepAccount })).rejects.toThrow(reason);
  },
);
