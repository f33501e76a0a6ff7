import { parse } from "csv-parse/sync";
import { expect } from "vitest";
import { listQuery } from "@/lib/api/list-route";
import { addSchedule } from "@/lib/api/schedules";
import { updateAccounts } from "@/lib/db/connections/connections";
import { viewInput } from "@/lib/model/views/saved-view";
import { addPerson } from "@/lib/server/auth/people";
import { servedOperations } from "@/lib/server/core/operations/list";
import { servedIncidents } from "@/lib/server/incidents/list";
import { createSchedule, runScheduleNow } from "@/lib/server/schedules/changes";
import { saveOwnView } from "@/lib/server/views/views";
import { test as base, type InProcess } from "@/testing/in-process";
import { admin, closeAll } from "@/testing/operations";
import { serveList } from "./serve-list";
import type { ServedList } from "./served-list";
import { groupsOf } from "./summaries";

/** Northmill has the incidents n1 and n2, and Harbour, renamed, has h1. Each has one device. */
const test = base.extend<{ stocked: void }>({
  stocked: [
    async ({ parapet, upstream }, use) => {
      const account = parapet.harbour.accountId;
      await parapet.connect(parapet.harbour);
      for (const id of ["n1", "n2"]) await upstream.addIncident({ summary: id });
      await upstream.addIncident({ summary: "h1", account });
      await upstream.addDevice({ device_id: "north-pc" });
      await upstream.addDevice({ device_id: "harbour-pc", account });
      await parapet.pass();
      await rename(parapet, "Café Harbour");
      await use();
    },
    { auto: true },
  ],
});

const rename = ({ services, harbour }: InProcess, name: string) =>
  updateAccounts(services.db, [harbour.accountId], { name });
const found = async (parapet: InProcess, q: string, person = {}) =>
  (await parapet.list({ q }, person)).items
    .map(({ summary }) => summary)
    .sort()
    .join(" ");
const groups = async (parapet: InProcess) =>
  (await groupsOf(parapet.as(), servedIncidents, { q: "", by: "account", limit: 50, offset: 0 }))
    .items;
async function exported<Item>(parapet: InProcess, served: ServedList<Item>, q: string) {
  const file = await serveList(parapet.as(), served, listQuery.parse({ q, format: "csv" }));
  return parse(await (file as Response).text(), { bom: true, columns: true });
}

test("an account is found by its name in any spelling, or by its id", async ({ parapet }) => {
  for (const [q, expected] of Object.entries({
    "account:NORTHMILL": "n1 n2",
    'account:"cafe harbour"': "h1",
    "account:*harb*": "h1",
    "account:n*l": "n1 n2",
    "-account:Northmill": "h1",
    "account:northmill,caf*": "h1 n1 n2",
    "account:caf* OR n2": "h1 n2",
    "account:none": "",
    [`account:${parapet.harbour.accountId.toLowerCase()}`]: "h1",
  }))
    expect(await found(parapet, q), q).toBe(expected);
});

test("another person's account is refused in the same words as one that does not exist", async ({
  parapet,
}) => {
  const limited = { scope: [parapet.north.accountId] };
  const id = parapet.harbour.accountId.toLowerCase();

  for (const value of ["nobody", "north", "caf*", "northmill*mill", id]) {
    for (const q of [`account:${value}`, `-account:${value}`, `account:northmill,${value}`]) {
      await expect(found(parapet, q, limited)).rejects.toMatchObject({
        body: { status: 400, field: "q" },
        message: `q: no account that you may reach matches "${value}". Write its whole name, in quotes if it has spaces, or a beginning with *, or its id.`,
      });
    }
  }
  expect(await found(parapet, "account:*", limited)).toBe("n1 n2");
});

test("an account that is switched off is refused, and does not read as all clear", async ({
  parapet,
}) => {
  await updateAccounts(parapet.services.db, [parapet.harbour.accountId], { enabled: 0 });

  await expect(found(parapet, "account:caf*")).rejects.toThrow("is switched off");
  expect((await parapet.page(servedOperations, { q: "account:caf*" })).total).toBe(0);
});

test("a search in one account does not report what is missing from another", async ({
  parapet,
}) => {
  await parapet.upstream.setFault("error", { account: parapet.harbour.accountId, status: 403 });
  await parapet.pass(60_000);

  expect((await parapet.list({ q: "account:caf*" })).incomplete).toHaveLength(1);
  expect((await parapet.list({ q: "account:Northmill" })).incomplete).toEqual([]);
});

test("groups, facets and searches follow a new name at once", async ({ parapet }) => {
  expect(await groups(parapet)).toMatchObject([
    { value: "Northmill", label: "Northmill", count: 2 },
    { value: "Café Harbour", label: "Café Harbour", count: 1 },
  ]);
  await parapet.list({ q: "account:caf*", facets: "account" });

  await rename(parapet, "Quay");

  expect(await groups(parapet)).toMatchObject([{ label: "Northmill" }, { label: "Quay" }]);
  expect(await parapet.list({ q: "account:quay", facets: "account" })).toMatchObject({
    total: 1,
    facets: {
      account: [
        { value: "Northmill", count: 2 },
        { value: "Quay", count: 1 },
      ],
    },
  });
  await expect(found(parapet, "account:caf*")).rejects.toThrow("no account");
});

test("two accounts of one name are two groups, each of which lists its own rows", async ({
  parapet,
}) => {
  await rename(parapet, "northmill");

  const [north, harbour] = await groups(parapet);
  expect(harbour?.label).toBe(`northmill (${parapet.harbour.accountId})`);
  expect(await found(parapet, `account:${north?.value}`)).toBe("n1 n2");
  expect(await found(parapet, `account:${harbour?.value}`)).toBe("h1");
  expect(await found(parapet, "account:northmill")).toBe("h1 n1 n2");
});

test("an operation across accounts is in both, and one account's CSV names only that one", async ({
  parapet,
}) => {
  await rename(parapet, "=Quay()");
  const { items } = await parapet.list();
  await closeAll(
    parapet.as(),
    items.map(({ account, id }) => ({ account, id })),
  );
  const total = async (q: string) => (await parapet.page(servedOperations, { q })).total;

  expect([await total("account:northmill account:*quay*"), await total("-account:*quay*")]).toEqual(
    [1, 0],
  );
  expect(
    (await parapet.page(servedOperations, { facets: "account" })).facets?.account,
  ).toHaveLength(2);
  expect(await exported(parapet, servedOperations, "")).toMatchObject([
    { accountName: expect.stringMatching(/^(Northmill, =Quay\(\)|'=Quay\(\), Northmill)$/) },
  ]);
  expect(await exported(parapet, servedOperations, "account:northmill")).toMatchObject([
    { accountName: "Northmill", accounts: parapet.north.accountId, reason: "" },
  ]);
  expect(await exported(parapet, servedIncidents, "h1")).toMatchObject([
    { accountName: "'=Quay()" },
  ]);
});

test("a view or a schedule takes an account that it reaches, and a run says if the name is gone", async ({
  parapet,
}) => {
  await addPerson(parapet.services, { ...admin, scope: "all" }, null);
  const context = parapet.as(admin);
  const view = (more: object) =>
    saveOwnView(
      context,
      viewInput.parse({ list: "devices", name: "View", group: "account", ...more }),
    );
  const schedule = (more: object) =>
    createSchedule(
      context,
      addSchedule.body.parse({ name: "Nightly", cron: "0 22 29 2 *", timeZone: "UTC", ...more }),
    );
  for (const save of [view, schedule]) {
    const elsewhere = { q: "account:caf*", account: parapet.north.accountId };
    await expect(save(elsewhere)).rejects.toThrow('no account that you may reach matches "caf*"');
  }
  expect(await view({ q: "account:caf*" })).toMatchObject({ q: "account:caf*", group: "account" });
  const { id, deviceCount } = await schedule({ q: "-account:caf*" });
  expect(deviceCount).toBe(1);

  await rename(parapet, "Quay");

  expect((await runScheduleNow(context, id)).runs).toMatchObject([
    { outcome: "failed", detail: expect.stringContaining('matches "caf*"') },
  ]);
});
