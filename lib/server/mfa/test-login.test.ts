import { expect } from "vitest";
import { testOtp } from "@/lib/api/mfa/mfa";
import { MINUTE } from "@/lib/model/time/time";
import { servedAudit } from "@/lib/server/audit/list";
import { connect } from "@/lib/server/connections/connections";
import { mfaPassword as password } from "@/simulator/mfa/users";
import { test, type InProcess } from "@/testing/in-process";
import { mfaCalls, referenceOn } from "@/testing/mfa";
import { activityOf } from "./activity";
import { beginCallerCheck, checkReference } from "./caller-check";
import { beginTransaction, tryOtp, tryPassword, tryQrCode } from "./test-login";
import { giveUp, pollTransaction } from "./transactions";
import { lookUp } from "./users";

const account = "ACC-1048213";

async function push(parapet: InProcess, login = "passwordless") {
  const { id = "" } = await beginTransaction(parapet.as(), account, { login, type: "push" });
  return { id, poll: () => pollTransaction(parapet.as(), { account, id }) };
}

test("a look-up gives each reason, and keeps what is true everywhere apart", async ({
  parapet,
  upstream,
}) => {
  const reasons = async (login: string, originIpAddress?: string) => {
    const policy = await lookUp(parapet.as(), account, { login, originIpAddress });
    return [policy.allowed, ...policy.reasons.map(({ kind, scope }) => `${kind} ${scope}`)];
  };

  expect(await reasons("CORP\\Standard")).toEqual([true]);
  expect(await reasons("blocked@corp.example")).toEqual([false, "blocked everywhere"]);
  expect(await reasons("quarantined")).toEqual([false, "quarantined everywhere"]);
  expect(await reasons("overallocated")).toEqual([false, "overallocated everywhere"]);
  expect(await reasons("forgot")).toEqual([true, "forgotToken everywhere"]);
  expect(await reasons("nopolicy")).toEqual([false, "noPolicy resource"]);
  expect(await reasons("nobody")).toEqual([false, "notFound everywhere"]);
  expect((await reasons("officeonly"))[0]).toBe(false);
  expect(await reasons("officeonly", "203.0.113.9")).toEqual([true]);
  await upstream.setQuirks({ overallocatedAsIn: true });
  expect(await reasons("overallocated")).toEqual([false, "overallocated everywhere"]);
});

test("a user's devices and tests are found under any spelling, and namesakes are pointed out", async ({
  parapet,
  upstream,
}) => {
  await upstream.addDevice({ host_name: "A", logged_on_users_list: ["CORP\\Passwordonly"] });
  await upstream.addDevice({ host_name: "B", logged_on_users_list: ["LAB\\passwordonly"] });
  await upstream.addDevice({ host_name: "C", logged_on_users_list: ["CORP\\passwordonly2"] });
  await parapet.pass();
  await tryPassword(parapet.as(), account, { login: "PasswordOnly@corp.example", password });

  expect(await activityOf(parapet.as(), account, { username: "passwordonly" })).toMatchObject({
    devices: [{ hostName: "A" }, { hostName: "B" }],
    namesakes: expect.stringContaining("CORP\\Passwordonly, LAB\\passwordonly"),
    tests: [{ method: "password", state: "authorized", by: "analyst@corp.example" }],
  });
});

test("a code keeps its leading zeros, and a password is sent only if the policy has one", async ({
  parapet,
  upstream,
}) => {
  const send = (body: object) => tryOtp(parapet.as(), account, testOtp.body.parse(body));
  for (const login of ["standard", "passwordless"]) await upstream.fixOtp(login, "012345");

  expect(await send({ login: "standard", password, otp: "012 345" })).toEqual({
    state: "authorized",
  });
  expect(await send({ login: "passwordless", password, otp: "012345" })).toEqual({
    state: "authorized",
  });
  await expect(send({ login: "standard", otp: "012345" })).rejects.toThrow("password: is required");
  for (const otp of ["12345", "0123456", "01234a", "٠١٢٣٤٥", 123456]) {
    expect(testOtp.body.safeParse({ login: "standard", otp }).success).toBe(false);
  }
  expect(await mfaCalls(upstream, "otp")).toHaveLength(2);
});

test("five failures stop a user's attempts for 15 minutes, however the login is spelled and however fast they come", async ({
  parapet,
  upstream,
}) => {
  const spellings = ["passwordonly", "CORP\\PasswordOnly", "passwordonly@corp.example"];
  const attempt = (login: string, typed: string) =>
    tryPassword(parapet.as(), account, { login, password: typed });

  const burst = await Promise.allSettled(
    [...spellings, ...spellings, ...spellings].map((login) => attempt(login, "wrong")),
  );

  expect(burst.filter(({ status }) => status === "fulfilled")).toMatchObject(
    Array(5).fill({ value: { state: "denied", code: "201005001", whose: "user" } }),
  );
  expect(await upstream.mfaUser("passwordonly")).toMatchObject({ wrongPasswords: 5 });
  await expect(attempt("passwordonly", password)).rejects.toThrow(
    "The limit is 5 failed MFA attempts",
  );
  parapet.advance(15 * MINUTE);
  expect(await attempt("passwordonly", password)).toEqual({ state: "authorized" });
});

test.for([
  ["error", 502],
  ["cutOff", 502],
  ["rateLimit", 429],
] as const)(
  "an attempt that meets the fault %s is not repeated",
  async ([fault, status], { parapet, upstream }) => {
    await upstream.setFault(fault, { path: "/password$", status });

    await expect(
      tryPassword(parapet.as(), account, { login: "passwordonly", password }),
    ).rejects.toThrow("vendor");
    expect(await mfaCalls(upstream, "password")).toHaveLength(1);
  },
);

test("a QR code takes a second answer after a wrong one, from its starter and for its user only", async ({
  parapet,
  upstream,
}) => {
  const login = "passwordless";
  const { id: transactionId = "", qr = "" } = await beginTransaction(parapet.as(), account, {
    login,
    type: "qrcode",
  });
  const code = await upstream.scanQr(qr);
  const wrong = code === "000000" ? "111111" : "000000";
  const answer = (input: object, context = parapet.as()) =>
    tryQrCode(context, account, { login, transactionId, code, ...input });

  await expect(answer({}, parapet.as({ email: "other@corp.example" }))).rejects.toThrow(
    "no transaction",
  );
  await expect(answer({ login: "standard" })).rejects.toThrow("is not the user");
  expect(await answer({ code: wrong })).toMatchObject({ state: "denied" });
  expect(await answer({})).toEqual({ state: "authorized" });
  await expect(answer({})).rejects.toThrow("answered already");
});

test.for([{}, { pendingAsProse: true }, { pendingAs403: true, documentedPushResult: true }])(
  "a push is pending through a failed poll until it is approved, and is then not polled again (%j)",
  async (quirks, { parapet, upstream }) => {
    await upstream.setQuirks(quirks);
    const { id, poll } = await push(parapet);

    expect(await poll()).toMatchObject({ state: "pending" });
    for (const fault of ["error", "html"] as const) {
      await upstream.setFault(fault, {
        path: "/transactions/",
        times: 1,
        status: fault === "html" ? 403 : 500,
      });
      await expect(poll()).rejects.toThrow("vendor");
    }
    await upstream.answerPush("passwordless", "approve");
    await expect(
      pollTransaction(parapet.as({ email: "other@corp.example" }), { account, id }),
    ).rejects.toThrow("no transaction");
    expect(await Promise.all([poll(), poll()])).toMatchObject([
      { state: "authorized" },
      { state: "authorized" },
    ]);

    await upstream.clearCalls();
    expect(await poll()).toMatchObject({ state: "authorized" });
    expect(await upstream.calls()).toEqual([]);
    expect((await parapet.page(servedAudit)).items).toMatchObject([
      { event: "mfa.answered", target: "passwordless", outcome: "succeeded" },
    ]);
  },
);

test("a push ends when it is denied, cancelled or two minutes old, and a fourth in five minutes is refused", async ({
  parapet,
  upstream,
}) => {
  const denied = await push(parapet);
  await upstream.answerPush("passwordless", "receive");
  expect(await denied.poll()).toMatchObject({ state: "pending", progress: "reached" });
  await upstream.answerPush("passwordless", "deny");
  expect(await denied.poll()).toMatchObject({ state: "denied", code: "201055008" });

  const cancelled = await push(parapet, "CORP\\passwordless");
  await giveUp(parapet.as(), { account, id: cancelled.id });
  await upstream.answerPush("passwordless", "approve");
  expect(await cancelled.poll()).toMatchObject({ state: "expired", cancelled: true });

  const late = await push(parapet, "passwordless@corp.example");
  parapet.advance(2 * MINUTE);
  await upstream.answerPush("passwordless", "approve");
  expect(await late.poll()).toMatchObject({ state: "expired" });

  await expect(push(parapet)).rejects.toThrow("The limit is 3 pushes to one user in 5 minutes");
  expect(await upstream.pushes("passwordless")).toHaveLength(3);
});

test("a caller is verified only by the right reference together with an approval, in either order", async ({
  parapet,
  upstream,
}) => {
  const login = "passwordless";
  const begin = async () => {
    const started = await beginCallerCheck(parapet.as(), account, { login });
    const reference = (await referenceOn(upstream, login)).replace("-", "");
    const key = { account, id: started.id ?? "" };
    expect(JSON.stringify(started).toUpperCase()).not.toContain(reference);
    return {
      poll: () => pollTransaction(parapet.as(), key),
      give: (typed = reference) => checkReference(parapet.as(), key, typed),
    };
  };

  const impostor = await begin();
  await upstream.answerPush(login, "approve");
  expect(await impostor.poll()).toMatchObject({ state: "pending", progress: "approved" });
  await expect(impostor.give("000000")).rejects.toThrow("2 tries left");
  await expect(impostor.give("000001")).rejects.toThrow("1 try left");
  expect(await impostor.give("000002")).toMatchObject({ state: "denied" });
  expect(await impostor.give()).toMatchObject({ state: "denied" });

  const readsFirst = await begin();
  expect(await readsFirst.give()).toMatchObject({ state: "pending", referenceAccepted: true });
  await upstream.answerPush(login, "approve");
  expect(await readsFirst.poll()).toMatchObject({ state: "authorized" });

  const tapsFirst = await begin();
  await upstream.answerPush(login, "approve");
  await tapsFirst.poll();
  expect(await tapsFirst.give()).toMatchObject({ state: "authorized" });

  await expect(beginCallerCheck(parapet.as(), account, { login: "standard" })).rejects.toThrow(
    "a push without a password",
  );
});

test("a missing resource id and a read-only access ID each say so", async ({ parapet }) => {
  const { harbour, services, upstreamUrl: url } = parapet;
  await connect(services, { ...harbour, url, accessId: harbour.readOnlyAccessId });
  await connect(services, { ...harbour, url, accountId: "ACC-9", mfaResourceId: undefined });

  await expect(lookUp(parapet.as(), "ACC-9", { login: "standard" })).rejects.toThrow(
    "has no MFA resource id",
  );
  await expect(lookUp(parapet.as(), harbour.accountId, { login: "standard" })).rejects.toThrow(
    "access ID is read-only",
  );
});
