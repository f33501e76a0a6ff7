import { expect } from "vitest";
import { listQuery } from "@/lib/api/list-route";
import { updateAccounts } from "@/lib/db/connections/connections";
import type { Person } from "@/lib/model/people/people";
import { usageOf } from "@/lib/model/reports/licence-list";
import { serveList } from "@/lib/server/core/lists/serve-list";
import { postureTest as test, type InProcess } from "@/testing/in-process";
import { servedLicences } from "./licences";

type Query = Parameters<InProcess["page"]>[1];

const list = async (parapet: InProcess, query: Query = {}, person?: Partial<Person>) =>
  parapet.page(await servedLicences(parapet.as(person)), query, person);

const noFigures = { product: null, assigned: null, total: null, devicesWithout: null };

test("every account has a row, the soonest end first, and none that is unread shows a zero", async ({
  parapet,
  upstream,
}) => {
  const [north, harbour] = [parapet.north.accountId, parapet.harbour.accountId];
  await upstream.addDevices(249);
  await upstream.addDevices(2, { license_status: 1 });
  await parapet.pass();
  await parapet.connect(parapet.harbour);
  const accounts = async (query: Query, person?: Partial<Person>) =>
    (await list(parapet, query, person)).items.map(({ account }) => account);

  expect(await list(parapet)).toMatchObject({
    items: [
      {
        account: north,
        assigned: 249,
        total: 300,
        devicesWithout: 2,
        overused: false,
        ending: true,
      },
      { account: harbour, state: "notRead", ...noFigures },
    ],
    incomplete: [{ account: harbour, firstRead: true }],
  });
  expect(await accounts({ sort: "-nextEnd" })).toEqual([north, harbour]);

  await parapet.pass();
  await upstream.setFault("error", { status: 500 });
  const { items, facets, incomplete } = await list(parapet, { facets: "true" });
  expect(items[1]).toMatchObject({ assigned: 0, total: 250, overused: false, ending: false });
  expect([facets?.product?.map(({ count }) => count), incomplete]).toEqual([[2], []]);
  expect(await accounts({ sort: "-nextEnd" })).toEqual([harbour, north]);
  expect(await accounts({ q: "overused:false ending:true" })).toEqual([north]);
  expect(await accounts({ q: "harbour" })).toEqual([harbour]);
  expect(await accounts({ account: harbour })).toEqual([harbour]);
  expect(await accounts({}, { scope: [harbour] })).toEqual([harbour]);
  await expect(accounts({ account: north }, { scope: [harbour] })).rejects.toMatchObject({
    body: { status: 404 },
  });
  const { nextCursor } = await list(parapet, { limit: 1 });
  expect(await accounts({ cursor: nextCursor! })).toEqual([harbour]);

  await updateAccounts(parapet.services.db, [harbour], { endpoint: 0 });
  const request = listQuery.parse({ format: "csv" });
  const csv = await serveList(parapet.as(), await servedLicences(parapet.as()), request);
  const lines = (await (csv as Response).text()).split("\r\n");
  expect(lines[1]).toMatch(/Response",release,249,51,300,2,false,.*,true,,Northmill$/);
  expect(lines[2]).toContain(`${harbour},noService,,,,,,,,,,,"This service is switched off`);
});

test("an account that the vendor refuses has no endpoint service", async ({
  parapet,
  upstream,
}) => {
  await upstream.setQuirks({ noEndpointLicence: true });
  await parapet.pass();

  expect(await list(parapet)).toMatchObject({
    items: [{ state: "noService", ...noFigures, note: expect.stringContaining("no licence") }],
    incomplete: [{ noAccess: true }],
  });
});

test("a product is overused only if its free licences do not cover the devices without", () => {
  const licence = { product: "EPDR", type: "release", assigned: 5, expires: null, contracts: [] };
  const isOverused = (unassigned: number, devicesWithout: number) =>
    usageOf({ ...licence, unassigned, devicesWithout }, 0).overused;

  expect([isOverused(9, 9), isOverused(9, 10), isOverused(-1, 0)]).toEqual([false, true, true]);
});

test("the next end passes over a contract that has ended, unless all have", () => {
  const [march, june] = ["2026-03-31T00:00:00.000Z", "2026-06-30T00:00:00.000Z"];
  const licence = {
    product: "EPDR",
    type: "release",
    assigned: 5,
    unassigned: null,
    devicesWithout: null,
    expires: june,
    contracts: [june, march].map((expires) => ({ type: "release", amount: 5, expires })),
  };
  const on = (day: string) => usageOf(licence, Date.parse(day));

  expect(on("2026-03-20")).toEqual({ total: null, overused: null, nextEnd: march, ending: true });
  expect(on("2026-04-01")).toMatchObject({ nextEnd: june, ending: false });
  expect(on("2026-07-01")).toMatchObject({ nextEnd: june, ending: true });
});
