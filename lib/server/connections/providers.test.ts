import { expect, test as base } from "vitest";
import { readSecurity, saveSecurity } from "@/lib/db/people/security";
import { HOUR, MINUTE } from "@/lib/model/time/time";
import { planOnAccounts } from "@/lib/server/actions/plans";
import { receipt, requestOnce } from "@/lib/server/core/operations/request";
import { lookUp } from "@/lib/server/mfa/users";
import { listDevices, onDevices } from "@/testing/devices";
import { openInProcess, type InProcess } from "@/testing/in-process";
import { editAccount, editConnection } from "./changes";
import { allConnections } from "./connections";

const [first, second, nested] = ["ACC-2000001", "ACC-2000002", "ACC-2000004"];

const test = base.extend<{ parapet: InProcess & { id: string } }>({
  parapet: async ({}, use) => {
    const parapet = await openInProcess({}, { managed: 10 });
    const { id } = await parapet.connect(parapet.provider);
    await parapet.pass();
    await use({ ...parapet, id });
    await parapet.close();
  },
});

const accountsOf = async (parapet: InProcess) =>
  (await allConnections(parapet.services))[0]?.accounts ?? [];

test("a provider's delegated and nested accounts are found, and one that goes is dropped only on a whole list", async ({
  parapet,
}) => {
  const { upstream } = parapet;
  expect((await accountsOf(parapet)).filter(({ managed }) => managed)).toHaveLength(10);
  expect(await listDevices(parapet)).toMatchObject({ incomplete: [] });

  await upstream.removeManagedAccount(second);
  const added = await upstream.addManagedAccount("Newcomer");
  await upstream.setFault("error", { path: "ACC-2000003/children", status: 400 });
  await parapet.pass(HOUR);
  expect(await accountsOf(parapet)).toHaveLength(12);
  expect((await allConnections(parapet.services))[0]?.trouble).toContain("could not be listed");

  await upstream.clearFaults();
  await parapet.pass(5 * MINUTE);
  const ids = (await accountsOf(parapet)).map(({ id }) => id);
  expect(ids).toEqual(expect.arrayContaining([added.accountId, nested]));
  expect(ids).not.toContain(second);
});

test("one poll reads every account's incidents, and the same ids and names stay apart", async ({
  parapet,
}) => {
  const { upstream } = parapet;
  for (const account of [first, nested]) {
    await upstream.addIncident({ account, id: "same", summary: `In ${account}`, threatScore: 5 });
    await upstream.addDevice({ account, device_id: "same", host_name: "PC-1" });
  }
  await upstream.clearCalls();
  await parapet.pass();

  expect(await upstream.calls()).toMatchObject([
    { query: { tenants: "true" } },
    { query: { tenants: "true" } },
  ]);
  expect(await parapet.list({ sort: "account" })).toMatchObject({
    items: [
      { account: first, summary: `In ${first}` },
      { account: nested, summary: `In ${nested}` },
    ],
    incomplete: [],
  });
  expect(await parapet.list({}, { scope: [nested] })).toMatchObject({
    total: 1,
    incomplete: [],
    asOf: expect.any(String),
  });

  await parapet.pass(HOUR);
  await onDevices(parapet.as(), "isolate", [{ account: nested, id: "same" }]);
  await parapet.pass();
  await parapet.pass();
  expect((await listDevices(parapet, { sort: "account" })).items).toMatchObject([
    { account: first, isolation: "none" },
    { account: nested, isolation: "isolated" },
  ]);
});

test("an account that is switched off is neither read nor acted in, and the poll goes on without the provider's own", async ({
  parapet,
}) => {
  const { upstream, id } = parapet;
  const change = (accountId: string, to: object) =>
    editAccount(parapet.as(), { id, accountId }, to);
  for (const accountId of [first, parapet.provider.accountId])
    await change(accountId, { enabled: false });
  await change(second, { mfaResourceId: "5002" });
  for (const account of [first, second]) await upstream.addIncident({ account });
  await upstream.clearCalls();

  await parapet.pass();
  expect((await parapet.list()).items).toMatchObject([{ account: second }]);
  await parapet.pass(HOUR);
  expect((await upstream.calls()).filter(({ account }) => account === first)).toEqual([]);
  await expect(lookUp(parapet.as(), first, { login: "standard" })).rejects.toThrow(
    "There is no account",
  );
  expect(await lookUp(parapet.as(), second, { login: "standard" })).toMatchObject({
    allowed: true,
  });

  await change(first, { enabled: true });
  await parapet.pass();
  expect((await parapet.list()).total).toBe(2);
});

test("one operation blocks an address in several accounts, and only for someone who may reach them all", async ({
  parapet,
}) => {
  const body = { command: "blockAddress", parameters: { address: "203.0.113.9" } };
  const block = (scope: "all" | string[]) => {
    const context = parapet.as({ role: "admin", scope });
    return requestOnce(context, { idempotencyKey: undefined, params: {}, body }, () =>
      planOnAccounts(context, [first, nested, first], body),
    );
  };
  await expect(block([first])).rejects.toThrow("There is no account");

  const { id } = await block("all");
  await parapet.pass();
  await parapet.pass();

  expect((await receipt(parapet.as(), id)).targets).toMatchObject([
    { account: first, outcome: "confirmed" },
    { account: nested, outcome: "confirmed" },
  ]);
  expect(await parapet.upstream.actions(second)).toEqual([]);
  await expect(receipt(parapet.as({ scope: [first] }), id)).rejects.toThrow("no such operation");
});

test("a managed account behind the second step is not taken over, and its provider keeps working secrets", async ({
  parapet,
}) => {
  const { id, provider, services } = parapet;
  await editAccount(parapet.as(), { id, accountId: first }, { mfaResourceId: "5001" });
  await saveSecurity(services.db, {
    ...(await readSecurity(services.db)),
    secondStepAccount: first,
  });
  const setPassword = (accessPassword: string) =>
    editConnection(parapet.as(), id, { accessPassword });

  await expect(parapet.connect({ ...provider, accountId: first })).rejects.toThrow("second step");
  await expect(setPassword("mistyped")).rejects.toThrow("they were not saved");
  expect(await setPassword(provider.accessPassword)).toMatchObject({ id });
});
