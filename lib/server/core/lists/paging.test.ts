import fc from "fast-check";
import { expect } from "vitest";
import { incidentList } from "@/lib/model/incidents/incident-list";
import { test } from "@/testing/in-process";
import { daysAgo } from "@/testing/times";

const sorts = incidentList.sorts.flatMap((sort) => [sort, `-${sort}`]);

// One more than the largest page.
test("501 incidents with one timestamp are each listed once, under every sort and page size", async ({
  parapet,
  upstream,
}) => {
  const added = await upstream.addIncidents(501, { timestamp: daysAgo(1) });
  await parapet.pass();
  const expected = added.map(({ id }) => id).sort();

  for (const sort of sorts) {
    for (const limit of [149, 500]) {
      expect((await parapet.ids({ sort, limit })).sort(), `${sort} by ${limit}`).toEqual(expected);
    }
  }
  expect((await parapet.ids({ limit: 1 })).sort()).toEqual(expected);
});

test("pages of any size join up to the whole list, whatever the records hold", async ({
  parapet,
  upstream,
}) => {
  await parapet.connect(parapet.harbour);
  const word = fc.option(
    fc.oneof(fc.constantFrom("a", "A", "á", "_", "a b"), fc.string({ unit: "binary" })),
  );
  const record = fc.record({
    account: fc.constantFrom(parapet.north.accountId, parapet.harbour.accountId),
    summary: word,
    category: word,
    rule: word,
    user: word,
    threatScore: fc.option(fc.integer({ min: 0, max: 3 })),
    occurrences: fc.option(fc.integer({ min: -1, max: 1 })),
    timestamp: fc.constantFrom(daysAgo(1), daysAgo(2), "unreadable"),
  });
  for (const members of fc.sample(record, { seed: 2, numRuns: 40 }))
    await upstream.addIncident(members);
  await parapet.pass();

  const paging = fc.asyncProperty(
    fc.constantFrom(...sorts),
    fc.integer({ min: 1, max: 41 }),
    async (sort, limit) => {
      const whole = await parapet.ids({ sort });
      expect(whole).toHaveLength(40);
      expect(await parapet.ids({ sort, limit })).toEqual(whole);
    },
  );
  await fc.assert(paging, { seed: 2, numRuns: 60 });
});

test("text sorts without regard to case or accents, the same on both databases", async ({
  parapet,
  upstream,
}) => {
  const summaries = ["Zebra", "_x", "éclair", "a c", "Ab", "10", "9"];
  for (const summary of summaries) await upstream.addIncident({ summary });
  await parapet.pass();

  const { items } = await parapet.list({ sort: "summary" });
  expect(items.map(({ summary }) => summary)).toEqual([
    "10",
    "9",
    "_x",
    "a c",
    "Ab",
    "éclair",
    "Zebra",
  ]);
});

test("a cursor that this list did not give, with this sort, is refused", async ({
  parapet,
  upstream,
}) => {
  await upstream.addIncidents(2);
  await parapet.pass();
  const { nextCursor } = await parapet.list({ limit: 1, sort: "summary" });
  const encode = (value: unknown) => Buffer.from(JSON.stringify(value)).toString("base64url");

  for (const cursor of [
    nextCursor ?? "",
    "nonsense",
    encode({}),
    encode(["-threatScore", "9", 1, "a", "b"]),
  ]) {
    await expect(parapet.list({ cursor })).rejects.toMatchObject({
      body: { status: 400, field: "cursor" },
    });
  }
});
