import { expect } from "vitest";
import { startGrant } from "@/lib/api/mfa/grants";
import type { ApiToken } from "@/lib/api/people/profile";
import { DAY, HOUR, MINUTE } from "@/lib/model/time/time";
import { addPerson, setDisabled } from "@/lib/server/auth/people";
import { makeCase } from "@/lib/server/cases/membership";
import { mfaPassword as password } from "@/simulator/mfa/users";
import { test as base, type InProcess } from "@/testing/in-process";
import { mfaCalls } from "@/testing/mfa";
import { openLink, redeemLink } from "./grant-links";
import { beginGrant, finishGrant, grantWithCode, reviewGrant, servedGrants } from "./grants";
import { countFailure } from "./limits";
import { beginTransaction } from "./test-login";
import { pollTransaction } from "./transactions";

const account = "ACC-1048213";
const login = "passwordless";
const helpdesk = { email: "helpdesk@corp.example", role: "helpdesk", scope: "all" } as const;

async function begin(parapet: InProcess, more: object = {}, context = parapet.as(helpdesk)) {
  const body = startGrant.body.parse({
    login,
    reason: "Ticket 4711",
    identityCheck: "callBack",
    ...more,
  });
  const { id, activationCode, hours } = await beginGrant(context, account, body);
  const verificationCode = await parapet.upstream.verificationCode(login, activationCode, hours);
  const finish = (typed?: string) =>
    finishGrant(context, { account, id }, { verificationCode, password: typed });
  return {
    finish,
    token: async () => (await finish()).link?.split("#")[1] ?? "",
    read: (reader = context) => grantWithCode(reader, { account, id }),
  };
}

const test = base.extend<{ ready: void }>({
  ready: [
    async ({ parapet }, use) => {
      await addPerson(parapet.services, helpdesk, null);
      await parapet.pass();
      await use();
    },
    { auto: true },
  ],
});

const warningsIn = async (parapet: InProcess) =>
  (await reviewGrant(parapet.as(helpdesk), account, `CORP\\${login}`)).warnings.map(
    ({ kind }) => kind,
  );

test("a grant with the password typed at the helpdesk is in the ledger, and warns for 30 days", async ({
  parapet,
  upstream,
}) => {
  const grant = await begin(parapet);
  expect(await grant.read(parapet.as({ ...helpdesk, email: "other@corp.example" }))).toMatchObject({
    activationCode: null,
  });
  const token = { readOnly: true } as ApiToken;
  expect((await grant.read({ ...parapet.as(helpdesk), token })).activationCode).toBeNull();
  expect((await grant.read()).activationCode).toEqual(expect.any(String));

  expect(await grant.finish("wrong")).toMatchObject({ state: "denied" });
  expect(await grant.finish(password)).toEqual({ state: "authorized" });

  expect(await upstream.mfaUser(login)).toMatchObject({ forgotTokenHours: 4 });
  const { items } = await parapet.page(servedGrants, { q: "active:yes 4711" });
  expect(items).toMatchObject([
    { username: login, by: helpdesk.email, hours: 4, state: "granted" },
  ]);
  expect((Date.parse(items[0]?.until ?? "") - parapet.services.now()) / HOUR).toBeCloseTo(4, 1);
  await expect(grant.finish(password)).rejects.toThrow("no longer open: granted");
  expect(await warningsIn(parapet)).toEqual(["recentGrant"]);
  await parapet.pass(30 * DAY);
  expect(await warningsIn(parapet)).toEqual([]);
});

test("a link goes from waiting to opened to granted, and works once even if it is sent twice at once", async ({
  parapet,
  upstream,
}) => {
  const grant = await begin(parapet, { hours: 72 });
  const [replaced, token] = [await grant.token(), await grant.token()];
  await expect(openLink(parapet.as(), replaced)).rejects.toThrow("has been used, has expired");
  expect(await grant.read()).toMatchObject({ state: "waiting" });

  expect(await openLink(parapet.as(), token)).toMatchObject({
    username: login,
    hours: 72,
    triesLeft: 3,
  });
  expect(await grant.read()).toMatchObject({ state: "opened" });
  await Promise.allSettled([1, 2].map(() => redeemLink(parapet.as(), { token, password })));

  expect(await grant.read()).toMatchObject({ state: "granted", activationCode: null });
  expect(await mfaCalls(upstream, "forgottoken")).toHaveLength(1);
  await expect(redeemLink(parapet.as(), { token, password })).rejects.toThrow("has been used");
});

test("a link ends after three wrong tries, after 15 minutes, and with whoever made it", async ({
  parapet,
  upstream,
}) => {
  const redeem = (token: string, typed = password) =>
    redeemLink(parapet.as(), { token, password: typed });
  const guessed = await (await begin(parapet)).token();
  for (const triesLeft of [2, 1, 0])
    expect(await redeem(guessed, "wrong")).toMatchObject({ state: "denied", triesLeft });
  await expect(redeem(guessed)).rejects.toThrow("has been used");

  const late = await (await begin(parapet)).token();
  parapet.advance(15 * MINUTE);
  await expect(redeem(late)).rejects.toThrow("has expired");
  await parapet.pass();

  const orphaned = await (await begin(parapet)).token();
  await setDisabled(parapet.services, helpdesk.email, true);
  await expect(redeem(orphaned)).rejects.toThrow("has been stopped");

  expect(await upstream.mfaUser(login)).toMatchObject({ forgotTokenHours: null });
  expect(
    await parapet.services.db
      .selectFrom("grants")
      .select(["state", "sealedCodes"])
      .orderBy("at")
      .execute(),
  ).toEqual(["failed", "expired", "cancelled"].map((state) => ({ state, sealedCodes: null })));
});

test("failed tests do not lock a link, and no link is made that failed grants have locked", async ({
  parapet,
}) => {
  const user = { account, username: login };
  for (let count = 0; count < 5; count++)
    await countFailure(parapet.services.db, user, parapet.services.now());
  const redeem = (token: string) => redeemLink(parapet.as(), { token, password: "wrong" });
  for (const tries of [3, 2]) {
    const token = await (await begin(parapet)).token();
    for (let count = 0; count < tries; count++)
      expect(await redeem(token)).toMatchObject({ state: "denied" });
  }

  const third = await begin(parapet);
  await expect(third.token()).rejects.toThrow("5 failed forgot-token tries");
  parapet.advance(15 * MINUTE);
  expect(await redeemLink(parapet.as(), { token: await third.token(), password })).toMatchObject({
    state: "authorized",
  });
});

test("a blocked user loses no try, and their link works once they are unblocked", async ({
  parapet,
  upstream,
}) => {
  const grant = await begin(parapet);
  const token = await grant.token();
  await upstream.refuseMfa("201005019", 403);

  expect(await redeemLink(parapet.as(), { token, password })).toMatchObject({
    cause: "blocked",
    triesLeft: 3,
  });
  expect(await grant.read()).toMatchObject({
    note: "The user is blocked. An operator can unblock them in the vendor’s console.",
  });
  expect(await redeemLink(parapet.as(), { token, password })).toMatchObject({
    state: "authorized",
  });
});

test("a link whose answer is lost says that it has ended", async ({ parapet, upstream }) => {
  const token = await (await begin(parapet)).token();
  await upstream.setFault("errorAfterEffect", { path: "forgottoken" });

  await expect(redeemLink(parapet.as(), { token, password })).rejects.toMatchObject({
    body: { status: 502, grantEnded: true },
  });
});

test("a call whose answer is lost is not made again, and the ledger says that it may have granted", async ({
  parapet,
  upstream,
}) => {
  const grant = await begin(parapet);
  await upstream.setFault("errorAfterEffect", { path: "forgottoken" });

  await expect(grant.finish(password)).rejects.toThrow("may have been applied");

  expect(await grant.read()).toMatchObject({ state: "unknown", until: expect.any(String) });
  expect(await mfaCalls(upstream, "forgottoken")).toHaveLength(1);
});

test("each warning must be acknowledged and is recorded, and a serious incident needs an admin", async ({
  parapet,
  upstream,
}) => {
  const device = await upstream.addDevice({
    logged_on_users_list: [`CORP\\${login}`],
    isolation_state: 1,
  });
  await upstream.addIncident({ threatScore: 4, entities: { [device.id]: { type: "endpoint" } } });
  await upstream.addIncident({
    threatScore: 10,
    status: "closed",
    entities: { [device.id]: { type: "endpoint" } },
  });
  const { id = "" } = await beginTransaction(parapet.as(), account, { login, type: "push" });
  await upstream.answerPush(login, "deny");
  await pollTransaction(parapet.as(), { account, id });
  await parapet.pass(5 * MINUTE);
  const acknowledge = await warningsIn(parapet);
  expect(acknowledge).toEqual(["openIncidents", "isolatedDevice", "deniedPush"]);

  await expect(begin(parapet)).rejects.toMatchObject({
    body: { status: 409, warnings: [{}, {}, {}] },
  });
  await expect(begin(parapet, { acknowledge: acknowledge.slice(1) })).rejects.toThrow(
    "Acknowledge",
  );
  const early = await begin(parapet, { acknowledge });
  expect((await early.read()).warnings).toHaveLength(3);

  await upstream.addIncident({ threatScore: 7, threatDetails: { user: `${login}@corp.example` } });
  await parapet.pass();
  await expect(early.finish(password)).rejects.toThrow("has been stopped");
  await expect(begin(parapet, { acknowledge: true })).rejects.toThrow("Only an admin");
  const admin = await addPerson(
    parapet.services,
    { ...helpdesk, email: "admin@corp.example", role: "admin" },
    null,
  );
  const granted = await begin(parapet, { acknowledge: true }, parapet.as(admin));
  expect(await granted.finish(password)).toEqual({ state: "authorized" });
});

test("a warning of incidents gives the number of their case, and nothing else of it", async ({
  parapet,
  upstream,
}) => {
  const threatDetails = { user: `${login}@corp.example` };
  await upstream.addIncident({ id: "a", threatScore: 9, threatDetails });
  await upstream.addIncident({ id: "b", threatScore: 1, threatDetails });
  await parapet.pass();
  await makeCase(parapet.as(), account, { incidents: ["a"], title: "Stolen password" });

  const { warnings } = await reviewGrant(parapet.as(helpdesk), account, login);

  expect(warnings).toEqual([
    {
      kind: "seriousIncidents",
      text: "The user or their devices have 1 open high or critical incident.",
      cases: [{ account, id: "1" }],
    },
    { kind: "openIncidents", text: "The user or their devices have 1 other open incident." },
  ]);
});

test("a check that could not run is a warning, and a caller check cannot be claimed without one", async ({
  parapet,
  upstream,
}) => {
  await expect(begin(parapet, { identityCheck: "callerCheck" })).rejects.toThrow(
    "have not verified",
  );
  await upstream.setFault("error", { path: "threatsync|endpoint-security", status: 403 });
  await parapet.pass(5 * MINUTE);

  expect(await warningsIn(parapet)).toEqual(["uncheckedIncidents", "uncheckedDevices"]);
});
