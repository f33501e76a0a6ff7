import { expect, onTestFinished } from "vitest";
import { MINUTE } from "@/lib/model/time/time";
import { servedAudit } from "@/lib/server/audit/list";
import { closeServices, openServices } from "@/lib/server/start/services";
import { test, type InProcess } from "@/testing/in-process";
import { mfaCalls } from "@/testing/mfa";
import { activityOf } from "./activity";
import { beginCallerCheck } from "./caller-check";
import { warningsAbout } from "./grant-warnings";
import { beginTransaction } from "./test-login";
import { giveUp } from "./transactions";

const account = "ACC-1048213";
const login = "passwordless";

const push = (parapet: InProcess) =>
  beginTransaction(parapet.as(), account, { login, type: "push" });

async function recorded(parapet: InProcess) {
  const user = { account, username: login, email: null };
  const { tests } = await activityOf(parapet.as(), account, { username: login });
  const { items } = await parapet.page(servedAudit, { q: "event:mfa.answered" });
  return {
    state: tests[0]?.state,
    warns: (await warningsAbout(parapet.services, user)).some(({ kind }) => kind === "deniedPush"),
    audited: items.map(({ details }) => details.verdict),
  };
}

test.for([{}, { unauthorizedAs200: true }])(
  "a push that is denied while no browser polls it warns the grant form (%j)",
  async (quirks, { parapet, upstream }) => {
    await upstream.setQuirks(quirks);
    await push(parapet);
    await parapet.pass();
    await upstream.answerPush(login, "deny");
    await parapet.pass();

    expect(await recorded(parapet)).toEqual({ state: "denied", warns: true, audited: ["denied"] });
    await upstream.clearCalls();
    await parapet.pass();
    expect(await mfaCalls(upstream, "transactions")).toEqual([]);
  },
);

test.for([
  ["deny", { state: "denied", warns: true, audited: ["denied"] }],
  ["approve", { state: "expired", warns: false, audited: ["expired"] }],
] as const)(
  "a server that starts after a push's deadline takes a denial, and no approval (%s)",
  async ([answer, expected], { parapet, upstream }) => {
    await push(parapet);
    await upstream.answerPush(login, answer);
    parapet.advance(10 * MINUTE);

    const restarted = await openServices(parapet.settings, { now: parapet.services.now });
    onTestFinished(() => closeServices(restarted));
    await restarted.jobs.drain();

    expect(await recorded(parapet)).toEqual(expected);
  },
);

test("a cancelled push that is denied during an outage is recorded once the service is back", async ({
  parapet,
  upstream,
}) => {
  const { id = "" } = await push(parapet);
  await giveUp(parapet.as(), { account, id });
  await upstream.answerPush(login, "deny");
  await upstream.setFault("error", { path: "/transactions/", times: 2, status: 500 });
  await parapet.pass();
  await parapet.pass(3 * MINUTE);
  expect(await recorded(parapet)).toEqual({ state: "expired", warns: false, audited: [] });

  await parapet.pass(MINUTE);

  expect(await recorded(parapet)).toEqual({ state: "denied", warns: true, audited: ["denied"] });
});

test("an approved caller check whose reference never comes expires, on the record", async ({
  parapet,
  upstream,
}) => {
  await beginCallerCheck(parapet.as(), account, { login });
  await upstream.answerPush(login, "approve");
  await parapet.pass();
  await parapet.pass(3 * MINUTE);
  expect((await recorded(parapet)).state).toBe("pending");

  await parapet.pass(2 * MINUTE);

  expect(await recorded(parapet)).toEqual({ state: "expired", warns: false, audited: ["expired"] });
});
