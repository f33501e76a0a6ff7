import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { isProblem } from "@/lib/model/problem";
import { quote } from "@/lib/model/search/tokens";
import { servedActions, servedBlockedAddresses } from "@/lib/server/actions/lists";
import { servedDevices, servedUnmanaged } from "@/lib/server/devices/lists";
import { servedEvents } from "@/lib/server/events/list";
import * as patches from "@/lib/server/patches/lists";
import { servedInstallations, servedPrograms } from "@/lib/server/software/lists";
import { servedTasks } from "@/lib/server/tasks/mirror";
import { openInProcess, type InProcess } from "@/testing/in-process";
import { daysAgo } from "@/testing/times";
import type { ServedList } from "./served-list";

const word = fc.oneof(
  fc.constantFrom("a", "A", "á", "_", "a b"),
  fc.string({ unit: "binary", minLength: 1 }).map((text) => `x${text}`),
);
const time = fc.constantFrom(daysAgo(1), daysAgo(2), "0001-01-01T00:00:00Z", "unreadable", null);
const few = <Value>(one: fc.Arbitrary<Value>) => fc.array(one, { minLength: 1, maxLength: 3 });

/** Few distinct values and many missing ones, so that most pages end inside a tie. */
const holdings = fc.record({
  device: fc.record({ host_name: word, operating_system: fc.option(word) }),
  factors: fc.subarray([10, 20, 30]),
  patches: few(
    fc.record({
      patch_id: fc.constantFrom("a", "A", "b", "c", "d"),
      patch_name: word,
      program_name: fc.option(word),
      patch_criticality: fc.constantFrom(201, 203, 999),
      patch_release_date: time,
      patch_cve_ids: fc.subarray(["CVE-2099-1", "CVE-2099-10", "CVE-2099-2"]),
    }),
  ),
  programs: few(fc.record({ name: word, publisher: fc.option(word), installation_date: time })),
  events: few(
    fc.tuple(fc.constantFrom(1, 2, 9, 18), fc.record({ item_name: fc.option(word), date: time })),
  ),
  address: fc.ipV4(),
});

async function stock(parapet: InProcess) {
  const { upstream, north, harbour } = parapet;
  for (const account of [north, harbour]) await parapet.connect(account);
  for (const [at, own] of fc.sample(holdings, { seed: 5, numRuns: 8 }).entries()) {
    const account = (at % 2 ? north : harbour).accountId;
    const device = await upstream.addDevice({ ...own.device, account });
    await upstream.setFactors(device, own.factors);
    for (const patch of own.patches) await upstream.addPatch(device, patch);
    for (const program of own.programs) await upstream.addSoftware(device, program);
    for (const [type, event] of own.events) await upstream.addEvent(device, type, event);
    await upstream.addUnmanagedDevice({ account, host_name: own.device.host_name });
    await upstream.addTask({ account, name: own.device.host_name });
    const parameters = { address: own.address };
    await upstream.addAction({ account, command: "blockAddress", status: "performed", parameters });
  }
  await parapet.pass();
}

const readerOf = <Item>(parapet: InProcess, served: ServedList<Item>) => ({
  ...served.source.list,
  page: (query: Record<string, string | number | undefined>) =>
    parapet.page<unknown>(served as ServedList<unknown>, query),
});

const listsOf = (parapet: InProcess) => [
  readerOf(parapet, servedDevices),
  readerOf(parapet, servedUnmanaged),
  readerOf(parapet, servedTasks),
  readerOf(parapet, servedActions),
  readerOf(parapet, servedBlockedAddresses),
  readerOf(parapet, servedEvents),
  readerOf(parapet, patches.servedMissingPatches),
  readerOf(parapet, patches.servedPatchSummaries),
  readerOf(parapet, patches.servedUnpatchedDevices),
  readerOf(parapet, patches.servedCves),
  readerOf(parapet, servedInstallations),
  readerOf(parapet, servedPrograms),
];

// The tests only read, so they share one mirror.
let parapet: InProcess;
let lists: ReturnType<typeof listsOf>;
let orders: { list: (typeof lists)[number]; sort: string }[];

beforeAll(async () => {
  parapet = await openInProcess({}, { posture: true });
  await stock(parapet);
  lists = listsOf(parapet);
  orders = lists.flatMap((list) =>
    list.sorts.flatMap((sort) => [sort, `-${sort}`].map((one) => ({ list, sort: one }))),
  );
});
afterAll(() => parapet.close());

const refusal = (error: unknown) =>
  isProblem(error) ? `${error.body.status} ${error.body.field}` : error;

test("on every mirrored list, pages join up to the whole under each sort", async () => {
  const limits = fc.sample(fc.integer({ min: 3, max: 5 }), { seed: 5, numRuns: orders.length });

  for (const [at, { list, sort }] of orders.entries()) {
    const whole = await list.page({ sort, limit: 500 });
    const joined: unknown[] = [];
    let cursor: string | undefined;
    do {
      const page = await list.page({ sort, limit: limits[at], cursor });
      joined.push(...page.items);
      cursor = page.nextCursor ?? undefined;
    } while (cursor && joined.length <= whole.total);
    expect(whole.total, list.name).toBeGreaterThan(5);
    expect(joined, `${list.name} by ${sort}`).toEqual(whole.items);
    expect(joined).toHaveLength(whole.total);
  }
});

test("a cursor with any part changed gets a page or a 400", async () => {
  const value = fc.oneof(word, fc.double(), fc.maxSafeInteger(), fc.jsonValue({ maxDepth: 1 }));
  const changed = fc.asyncProperty(
    fc.constantFrom(...orders),
    fc.nat(),
    value,
    async ({ list, sort }, place, other) => {
      const { nextCursor } = await list.page({ sort, limit: 1 });
      const parts = JSON.parse(Buffer.from(nextCursor ?? "", "base64url").toString());
      parts[place % parts.length] = other;
      const cursor = Buffer.from(JSON.stringify(parts)).toString("base64url");
      const outcome = await list.page({ sort, cursor }).then(() => "a page", refusal);
      expect(["a page", "400 cursor"]).toContain(outcome);
    },
  );
  await fc.assert(changed, { seed: 5, numRuns: 60 });
});

test("a search on any field is refused, or it and its negation divide the list between them", async () => {
  const terms = lists.flatMap((list) =>
    Object.entries(list.fields).map(([name, field]) => {
      const values = {
        choice: fc.constantFrom("none", ...Object.keys("choices" in field ? field.choices : {})),
        text: fc.oneof(word.map(quote), fc.constantFrom("none", "a*", "*%*", "*_")),
        number: fc.constantFrom("none", "1", ">0", "<=2", ">99999999999"),
        time: fc.constantFrom("36h", "30d", "2020-01-01", "0001-01-01"),
      };
      return values[field.kind].map((value) => ({ list, q: `${name}:${value}` }));
    }),
  );
  const divides = fc.asyncProperty(fc.oneof(...terms), async ({ list, q }) => {
    const total = (search?: string) =>
      list.page({ q: search, limit: 1 }).then((page) => page.total);
    const found = await total(q).catch(refusal);
    if (found !== "400 q")
      expect(found, `${list.name} ${q}`).toBe((await total()) - (await total(`-${q}`)));
  });
  await fc.assert(divides, { seed: 5, numRuns: 100 });
});
