import { expect, test } from "vitest";
import { z } from "zod";
import { simulate } from "@/simulator/test-bench";
import { mfaPassword as password } from "./users";

const resource = "/rest/authpoint/authentication/v1/accounts/ACC-1048213/resources/4101";
const started = z.object({ transactionId: z.string(), command: z.string().default("") });
const authorized = { status: 200, body: { authenticationResult: "AUTHORIZED" } };
const coded = (status: number, detail: string) => ({ status, body: { detail } });

async function bench() {
  const { url, control, generic } = await simulate({ actionMs: 60_000 });
  const post = (call: string, body: object) => generic.send("POST", `${resource}/${call}`, body);
  const start = async (type: string, more = {}) =>
    started.parse(
      (await post("transactions", { login: "finance07", password: "", type, ...more })).body,
    );
  const poll = (id: string) => generic.send("GET", `${resource}/transactions/${id}`);
  const submit = (path: string, form: Record<string, string>, headers = {}) =>
    fetch(url + path, { method: "POST", body: new URLSearchParams(form), headers });
  return { url, control, post, start, poll, submit };
}

test.each([
  [{ login: "Finance07@CORP.example" }, { policyResponse: { password: false, push: true } }],
  [{ login: "blocked" }, { isBlocked: true, isAllowedToAuthenticate: false }],
  [{ login: "forgot" }, { isInForgotToken: true }],
  [{ login: "officeonly" }, { hasPolicy: false }],
  [{ login: "officeonly", originIpAddress: "203.0.113.9" }, { hasPolicy: true }],
  [{ login: "standard", originIpAddress: "2001:db8::1" }, { detail: "201115003" }],
  [{ login: "CORP\\finance07" }, { detail: "201115009" }],
])("the policy check of %j answers %j", async (request, body) => {
  const { post } = await bench();

  expect(await post("authenticationpolicy", request)).toMatchObject({ body });
});

test("three wrong codes block the token until the operator unblocks it", async () => {
  const { control, post, submit } = await bench();
  await control.fixOtp("standard", "012345");
  const attempt = (otp: string) => post("otp", { login: "standard", password, otp });

  expect(await attempt("12345")).toMatchObject(coded(400, "201115015"));
  for (const otp of ["111111", "222222", "333333"]) {
    expect(await attempt(otp)).toMatchObject(coded(403, "201005001"));
  }
  expect(await attempt("012345")).toMatchObject(coded(403, "201005010"));
  await submit("/operator/unblock", { login: "standard" });
  expect(await attempt("012345")).toEqual(authorized);
});

test("the eleventh wrong password blocks the user", async () => {
  const { control, post } = await bench();
  const guess = () => post("password", { login: "passwordonly", password: "wrong" });

  await Promise.all(Array.from({ length: 10 }, guess));
  expect(await control.mfaUser("passwordonly")).toMatchObject({ blocked: false });
  await guess();
  expect(await guess()).toMatchObject(coded(403, "201005019"));
});

test("the password must be empty exactly when the policy has none", async () => {
  const { control, post } = await bench();
  const attempt = async (login: string, given: string) =>
    post("otp", { login, password: given, otp: await control.otpOf(login) });

  expect(await attempt("passwordless", password)).toMatchObject(coded(400, "201115003"));
  expect(await attempt("standard", "")).toMatchObject(coded(400, "201115003"));
  expect(await attempt("passwordless", "")).toEqual(authorized);
});

test("a push is pending with a 202, shows on the phone as text, and is approved there", async () => {
  const { url, control, start, poll, submit } = await bench();
  const { transactionId: id } = await start("PUSH", { clientInfoRequest: { domain: "<b>" } });

  expect(await poll(id)).toMatchObject(coded(202, "201045014"));
  await control.answerPush("finance07", "receive");
  expect(await poll(id)).toMatchObject(coded(202, "201045015"));
  expect(await (await fetch(`${url}/phone?login=finance07`)).text()).toContain("&lt;b&gt;");
  const approval = { login: "finance07", id, answer: "approve" };
  expect((await submit("/phone", approval, { Origin: "https://other.example" })).status).toBe(403);
  await submit("/phone", approval);
  expect(await poll(id)).toEqual({ status: 200, body: { pushResult: "AUTHORIZED" } });
});

test.each([
  [{}, "deny", coded(403, "201055008")],
  [{}, "expire", coded(403, "201045002")],
  [{ pendingAs403: true }, "receive", coded(403, "201045015")],
  [{ documentedPushResult: true }, "approve", authorized],
  [{ unauthorizedAs200: true }, "deny", { body: { authenticationResult: "UNAUTHORIZED" } }],
] as const)("with the quirks %j, a push after %s answers %j", async (quirks, answer, reply) => {
  const { control, start, poll } = await bench();
  await control.setQuirks(quirks);
  const { transactionId } = await start("PUSH");
  await control.answerPush("finance07", answer);

  expect(await poll(transactionId)).toMatchObject(reply);
});

test("a QR code's answer works once", async () => {
  const { control, post, start } = await bench();
  const { transactionId, command } = await start("QRCODE");
  const body = { login: "finance07", transactionId, qrCodeResponse: await control.scanQr(command) };

  expect(command).toHaveLength(325);
  expect(await post("qrcode", body)).toEqual(authorized);
  expect(await post("qrcode", body)).toMatchObject(coded(400, "201045006"));
});

test("a verification code holds only for its user, activation code and hours", async () => {
  const { control, post } = await bench();
  const verificationCode = await control.verificationCode("standard", "004711", 4);
  const right = { login: "standard", password, activationCode: "004711", interval: 4 };
  const grant = (change = {}) => post("forgottoken", { ...right, verificationCode, ...change });

  for (const change of [{ login: "admin" }, { activationCode: "004712" }, { interval: 5 }]) {
    expect(await grant(change)).toMatchObject(coded(403, "201005001"));
  }
  expect(await grant()).toEqual(authorized);
  expect(await control.mfaUser("standard")).toMatchObject({ forgotTokenHours: 4 });
  expect(await post("password", { login: "standard", password })).toEqual(authorized);
});

test("an ordered refusal hits one call", async () => {
  const { control, post } = await bench();
  await control.refuseMfa("201005003", 503);
  const check = () => post("authenticationpolicy", { login: "standard" });

  expect(await check()).toMatchObject(coded(503, "201005003"));
  expect(await check()).toMatchObject({ status: 200 });
});
