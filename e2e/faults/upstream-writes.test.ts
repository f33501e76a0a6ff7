// Every kind of write at once, and every MFA call, under each fault.
import type { ExpectStatic } from "vitest";
import { startGrant } from "@/lib/api/mfa/grants";
import { isProblem } from "@/lib/model/problem";
import { MINUTE } from "@/lib/model/time/time";
import { addPerson } from "@/lib/server/auth/people";
import { receipt } from "@/lib/server/core/operations/request";
import { beginGrant, finishGrant, grantWithCode } from "@/lib/server/mfa/grants";
import { beginTransaction, tryOtp, tryPassword, tryQrCode } from "@/lib/server/mfa/test-login";
import { pollTransaction } from "@/lib/server/mfa/transactions";
import { lookUp } from "@/lib/server/mfa/users";
import { mfaPassword as password } from "@/simulator/mfa/users";
import { onDevices } from "@/testing/devices";
import { servicePaths, underEachFault, type Fault } from "@/testing/faults";
import type { InProcess } from "@/testing/in-process";
import { act, admin, closeAll, md5, outcomes, withEntities, writes } from "@/testing/operations";

/** Requests one operation of each kind that calls the upstream, and answers how to read them. */
async function requestEveryKind(parapet: InProcess) {
  const { upstream } = parapet;
  const devices = await upstream.addDevices(4);
  const isolated = await upstream.addDevice({ isolation_state: 1 });
  const incident = await upstream.addIncident(withEntities);
  const configurationId = (await upstream.configurations()).findLast(({ type }) => type === 2)?.id;
  await parapet.pass();
  const context = parapet.as(admin);
  const operations = [
    await onDevices(context, "isolate", devices.slice(0, 1)),
    await onDevices(context, "release", [isolated]),
    await onDevices(context, "reboot", devices.slice(1, 2), { options: { delayMinutes: 15 } }),
    await onDevices(context, "assignConfiguration", devices.slice(2, 3), {
      options: { configurationId },
    }),
    await closeAll(context, [incident]),
    await act(context, incident, { command: "deleteFile", entityId: "pc", parameters: { md5 } }),
    await onDevices(context, "scan", devices.slice(3), { options: { name: "Sweep" } }),
  ];
  return async () =>
    (await Promise.all(operations.map(({ id }) => receipt(context, id)))).flatMap(outcomes);
}

const all = (outcome: string) => Array<string>(7).fill(outcome);
const lastParts = (calls: { path: string }[]) => calls.map(({ path }) => path.split("/").at(-1));

/** Only `cutOff` lets the call act. A 200 with `null` is a success where no answer is needed. */
const afterwards: Record<Fault, string[]> = {
  down: all("unknown"),
  hang: all("unknown"),
  html: all("unknown"),
  endless: all("unknown"),
  nullBody: ["unknown", "unknown", "unknown", "sent", "sent", "sent", "unknown"],
  cutOff: [...all("confirmed").slice(1), "unknown"],
  rateLimit: all("confirmed"),
};

async function sendOperations(fault: Fault, parapet: InProcess, expect: ExpectStatic) {
  const { upstream } = parapet;
  await upstream.setQuirks({ tokenSeconds: 300 });
  // Once the token has run out, the clocks agree again: an action is recognised by its time.
  parapet.advance(-5 * MINUTE - 8_000);
  await parapet.connect();
  const read = await requestEveryKind(parapet);

  await upstream.setFault(fault, { path: servicePaths.token });
  await parapet.pass(5 * MINUTE);
  expect(await read(), "with no token").toEqual(all("pending"));
  expect(await writes(parapet)).toEqual([]);

  await upstream.clearFaults();
  for (const method of ["POST", "PATCH"])
    await upstream.setFault(fault, { method, path: "^/rest" });
  await parapet.pass();
  await upstream.clearFaults();
  for (const step of [MINUTE, MINUTE]) await parapet.pass(step);

  expect(await read()).toEqual(afterwards[fault]);
  // A 429 is the one answer that proves that a call had no effect.
  const sent = lastParts((await writes(parapet)).filter(({ status }) => status !== 429));
  expect([sent.length, new Set(sent).size]).toEqual([7, 7]);
}

/** A failed call is neither a yes nor a no. */
async function callMfa(fault: Fault, parapet: InProcess, expect: ExpectStatic) {
  const { upstream } = parapet;
  const [context, account, login] = [parapet.as(admin), parapet.north.accountId, "passwordless"];
  const push = await beginTransaction(context, account, { login, type: "push" });
  const qr = await beginTransaction(context, account, { login, type: "qrcode" });
  const code = await upstream.scanQr(qr.qr ?? "");
  const request = startGrant.body.parse({ login, reason: "Ticket 1", identityCheck: "callBack" });
  const { id, activationCode, hours } = await beginGrant(context, account, request);
  const verificationCode = await upstream.verificationCode(login, activationCode, hours);
  const poll = () => pollTransaction(context, { account, id: push.id ?? "" });
  const statusOf = (call: Promise<unknown>) =>
    call.catch((error: unknown) => (isProblem(error) ? error.body.status : error));
  const failed = fault === "hang" ? 504 : 502;

  // Most attempts read the policy first, so that call has its turn after the others.
  await upstream.setFault(fault, { path: `${servicePaths.mfa}.*(?<!policy)$` });
  await upstream.clearCalls();
  const attempts = [
    tryPassword(context, account, { login: "passwordonly", password }),
    tryOtp(context, account, { login: "standard", password, otp: "012345" }),
    tryQrCode(context, account, { login, transactionId: qr.id ?? "", code }),
    beginTransaction(context, account, { login: "standard", password, type: "push" }),
    finishGrant(context, { account, id }, { verificationCode, password }),
    poll(),
  ];
  expect(await Promise.all(attempts.map(statusOf))).toEqual(Array(6).fill(failed));
  expect(
    lastParts(await upstream.calls())
      .filter((name) => name !== "authenticationpolicy")
      .sort(),
  ).toEqual(["forgottoken", "otp", "password", "qrcode", "transactions", push.id].sort());

  await upstream.setFault(fault, { path: servicePaths.mfa });
  await upstream.clearCalls();
  expect(await statusOf(lookUp(context, account, { login }))).toBe(failed);
  expect(await upstream.calls()).toHaveLength(1);
  await upstream.addIncident();
  await parapet.pass();
  expect(await parapet.list()).toMatchObject({ total: 2, incomplete: [] });

  await upstream.clearFaults();
  await upstream.answerPush(login, "approve");
  expect(await poll()).toMatchObject({ state: "authorized" });
  expect((await grantWithCode(context, { account, id })).state).toBe(
    fault === "rateLimit" ? "awaitingCode" : "unknown",
  );
}

underEachFault(
  "no write and no MFA call is made twice, or taken for done",
  {},
  async (fault, parapet, expect) => {
    await addPerson(parapet.services, { ...admin, scope: "all" }, null);
    await sendOperations(fault, parapet, expect);
    await callMfa(fault, parapet, expect);
  },
);
