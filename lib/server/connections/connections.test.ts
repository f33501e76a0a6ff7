import { expect } from "vitest";
import { readSecurity, saveSecurity } from "@/lib/db/people/security";
import { personActor } from "@/lib/model/people/actor";
import { HOUR, MINUTE } from "@/lib/model/time/time";
import { servedAudit } from "@/lib/server/audit/list";
import { audited } from "@/lib/server/core/audit/audited";
import { listDevices } from "@/testing/devices";
import { test, type InProcess } from "@/testing/in-process";
import { editAccount, editConnection, removeConnection } from "./changes";
import { testStored } from "./checkup";
import { allConnections } from "./connections";
import { diagnose } from "./diagnosis";

const causes = async (parapet: InProcess, change: object) => {
  const { findings } = await diagnose(parapet.services, {
    ...parapet.north,
    url: parapet.upstreamUrl,
    ...change,
  });
  return findings.map(({ cause, result }) => cause ?? result);
};

const idOf = async (parapet: InProcess) => (await allConnections(parapet.services))[0]?.id ?? "";

test("a test finds the dialect and the endpoint path, and changes nothing upstream", async ({
  parapet,
  upstream,
}) => {
  await upstream.setQuirks({ pandaEndpoint: true });

  const found = await diagnose(parapet.services, {
    ...parapet.harbour,
    url: `${parapet.upstreamUrl}/rest/`,
    dialect: "generic",
  });

  expect(found).toMatchObject({
    dialect: "watchguard",
    endpointPath: "panda",
    managedAccounts: null,
  });
  expect(found.findings.map(({ result }) => result)).toEqual(["ok", "ok", "ok", "ok"]);
  const posted = (await upstream.calls()).filter(({ method }) => method !== "GET");
  expect(new Set(posted.map(({ path }) => path.split("/").at(-1)))).toEqual(
    new Set(["token", "authenticationpolicy"]),
  );
});

test("a test tells a wrong password, key and account, a missing licence and a proxy's page apart", async ({
  parapet,
  upstream,
}) => {
  expect(await causes(parapet, { accessPassword: "wrong" })).toEqual(["wrongPassword"]);
  expect(await causes(parapet, { apiKey: "wrong" })).toEqual([
    "ok",
    "wrongKey",
    "wrongKey",
    "wrongKey",
  ]);
  for (const dialect of ["generic", "watchguard"]) {
    expect(await causes(parapet, { accountId: "ACC-7", dialect })).toEqual([
      "ok",
      "wrongAccount",
      "wrongAccount",
      "wrongAccount",
    ]);
  }
  expect(await causes(parapet, { mfaResourceId: "9" })).toEqual(["ok", "ok", "ok", "setup"]);
  await upstream.setQuirks({ noEndpointLicence: true });
  expect(await causes(parapet, { mfaResourceId: undefined })).toEqual([
    "ok",
    "ok",
    "notLicensed",
    "skipped",
  ]);
  await upstream.setFault("html", { status: 403 });
  expect(await causes(parapet, {})).toEqual(["proxyPage"]);
});

test("a stored secret is never sent to a new address, by a change or by its test", async ({
  parapet,
  upstream,
}) => {
  const id = await idOf(parapet);
  const { accessId, accessPassword, apiKey } = parapet.north;
  const url = parapet.upstreamUrl.replace("127.0.0.1", "localhost");

  for (const attempt of [editConnection, testStored]) {
    await expect(attempt(parapet.as(), id, { url, accessId, accessPassword })).rejects.toThrow(
      "apiKey: must be entered again",
    );
  }
  expect(await upstream.calls()).toEqual([]);

  const changed = await editConnection(parapet.as(), id, {
    url,
    name: "North",
    accessId,
    accessPassword,
    apiKey,
  });
  expect(changed).toMatchObject({ url, accounts: [{ name: "North", mfaResourceId: "4101" }] });
  expect(JSON.stringify(changed)).not.toMatch(/northmill_rw|simulated-/);
});

test("a corrected key takes effect at once", async ({ parapet, upstream }) => {
  const id = await idOf(parapet);
  await upstream.addIncident();
  await editConnection(parapet.as(), id, { apiKey: "wrong" });
  await parapet.pass();
  expect((await parapet.list()).total).toBe(0);

  await editConnection(parapet.as(), id, { apiKey: parapet.north.apiKey });
  await parapet.pass(0);
  expect(await parapet.list()).toMatchObject({ total: 1, incomplete: [] });
});

test("an account without a service is not asked for it, and is missing only from its own list", async ({
  parapet,
  upstream,
}) => {
  const accountId = parapet.north.accountId;
  await editAccount(parapet.as(), { id: await idOf(parapet), accountId }, { endpoint: false });
  await parapet.connect(parapet.harbour);
  await upstream.addIncident();
  await parapet.pass();

  expect(
    (await upstream.calls()).filter(
      ({ account, path }) => account === accountId && path.includes("endpoint"),
    ),
  ).toEqual([]);
  expect(await parapet.list()).toMatchObject({ total: 1, incomplete: [] });
  expect(await listDevices(parapet)).toMatchObject({ incomplete: [] });
  expect(await listDevices(parapet, { account: accountId })).toMatchObject({
    incomplete: [{ reason: expect.stringContaining("switched off") }],
  });
});

test("removing a connection stops its work, hides its records and keeps its audit trail", async ({
  parapet,
  upstream,
}) => {
  const account = parapet.north.accountId;
  await upstream.addIncident();
  await parapet.pass();
  await audited(
    parapet.services,
    { event: "sync.started", actor: personActor("ana@corp.example"), via: "token", account },
    async () => {},
  );

  await removeConnection(parapet.as(), await idOf(parapet));
  await upstream.clearCalls();
  for (const wait of [MINUTE, 25 * HOUR]) await parapet.pass(wait);

  expect(await upstream.calls()).toEqual([]);
  expect((await parapet.list()).total).toBe(0);
  expect((await parapet.page(servedAudit, { account })).items).toMatchObject([
    { actor: "ana@corp.example" },
  ]);
});

test("the account behind the second step of signing in cannot be removed, moved, switched off or given wrong secrets", async ({
  parapet,
}) => {
  const { db } = parapet.services;
  const { accountId, accessId, accessPassword, apiKey } = parapet.north;
  const id = await idOf(parapet);
  await saveSecurity(db, { ...(await readSecurity(db)), secondStepAccount: accountId });
  const secrets = { accessId, accessPassword, apiKey };

  for (const attempt of [
    () => removeConnection(parapet.as(), id),
    () => editConnection(parapet.as(), id, { ...secrets, url: "https://elsewhere.example" }),
    () => editConnection(parapet.as(), id, { accessPassword: "mistyped" }),
    () => editConnection(parapet.as(), id, { apiKey: "mistyped" }),
    () => editAccount(parapet.as(), { id, accountId }, { enabled: false }),
    () => editAccount(parapet.as(), { id, accountId }, { mfaResourceId: "1" }),
  ]) {
    await expect(attempt()).rejects.toThrow("The second step of signing in uses");
  }
  const { findings } = await testStored(parapet.as(), id, {});
  expect(findings).toContainEqual(expect.objectContaining({ check: "mfa", result: "ok" }));
  expect(await editConnection(parapet.as(), id, secrets)).toMatchObject({ id });
});
