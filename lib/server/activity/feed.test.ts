import fc from "fast-check";
import { expect } from "vitest";
import { listActivity } from "@/lib/api/activity";
import { appendActivity, startEpoch } from "@/lib/db/activity/activity";
import { inTransaction } from "@/lib/db/engine/database";
import type { NewEntry } from "@/lib/model/activity/activity";
import { feedEntry } from "@/lib/model/activity/feed";
import type { Person } from "@/lib/model/people/people";
import { DAY } from "@/lib/model/time/time";
import { changeIncident } from "@/lib/server/incidents/triage";
import { test, type InProcess } from "@/testing/in-process";
import { activityFeed } from "./feed";

async function read(parapet: InProcess, query: object = {}, person?: Partial<Person>) {
  const page = await activityFeed(parapet.as(person), listActivity.query.parse(query));
  return listActivity.response.parse(page);
}

const append = ({ services }: InProcess, entries: NewEntry[]) =>
  inTransaction(services.db, "test", async (trx) => appendActivity(trx, entries));

const requested = (account: string, subjectId: string, more: Partial<NewEntry> = {}) =>
  ({
    time: Date.now(),
    account,
    subjectType: "operation",
    subjectId,
    kind: "operation.requested",
    by: { kind: "clock" },
    backfill: false,
    facts: { kind: "scan", state: "running" },
    ...more,
  }) as NewEntry;

const problemOf = (reading: Promise<unknown>) => reading.catch(({ body }) => body);

test("an incident's life is in the feed in order, with who did what, and as OCSF", async ({
  parapet,
  upstream,
}) => {
  await parapet.pass();
  const { cursor: after } = await read(parapet);
  const key = await upstream.addIncident({ id: "a/1", summary: "Beacon", threatScore: 9 });
  await parapet.pass();
  await changeIncident(parapet.as(), key, { status: "closed", disposition: "falsePositive" });
  await upstream.setStatus(key, "viewed");
  await parapet.pass();
  await append(parapet, [requested(key.account, "scan")]);

  const items = feedEntry.array().parse((await read(parapet, { after })).items);
  const findings = (await read(parapet, { after, format: "ocsf" })).items;

  expect(items.map(({ kind, by, subject, backfill }) => [kind, by, subject.id, backfill])).toEqual([
    ["incident.created", "vendor", "a/1", false],
    ["incident.closed", "analyst@corp.example", "a/1", false],
    ["incident.reopened", "vendor", "a/1", false],
    ["operation.requested", "Parapet", "scan", false],
  ]);
  expect(findings).toMatchObject([
    { activity_id: 1, type_uid: 200401, status_id: 1, status: "New" },
    { activity_id: 3 },
    { activity_id: 2, type_uid: 200402, status_id: 2, status: "In Progress" },
  ]);
  expect(findings[1]).toEqual({
    class_uid: 2004,
    class_name: "Detection Finding",
    category_uid: 2,
    category_name: "Findings",
    activity_id: 3,
    activity_name: "Close",
    type_uid: 200403,
    type_name: "Detection Finding: Close",
    time: Date.parse(items[1]?.time ?? ""),
    severity_id: 5,
    severity: "Critical",
    status_id: 4,
    status: "Resolved",
    verdict_id: 1,
    verdict: "False Positive",
    finding_info: {
      uid: "a/1",
      title: "Beacon",
      src_url: `http://localhost:3000/incidents/${key.account}/a%2F1`,
    },
    metadata: {
      version: "1.8.0",
      product: { name: "Parapet", vendor_name: "Parapet" },
      profiles: ["incident"],
      uid: items[1]?.id,
      event_code: "incident.closed",
      tenant_uid: key.account,
    },
    unmapped: { by: "analyst@corp.example", backfill: false, threatScore: 9 },
  });
});

test("paging between writes gives each entry of the reader's accounts once, and again from any cursor", async ({
  parapet,
}) => {
  const accounts = ["a", "b", "c"];
  const entry = fc.record({ account: fc.constantFrom(...accounts), backfill: fc.boolean() });
  const step = fc.record({
    written: fc.array(entry, { maxLength: 8 }),
    limit: fc.integer({ min: 1, max: 5 }),
  });
  const scopes = fc.oneof(fc.constant("all" as const), fc.subarray(accounts));
  let count = 0;

  const property = fc.asyncProperty(
    scopes,
    fc.array(step, { maxLength: 5 }),
    async (scope, steps) => {
      async function page(after: string | undefined, limit: number) {
        const { items, cursor } = await read(parapet, { after, limit }, { scope });
        expect(items.length).toBeLessThanOrEqual(limit);
        return { ids: items.map((item) => feedEntry.parse(item).subject.id), cursor };
      }
      let { cursor } = await read(parapet, {}, { scope: [] });
      const wanted: string[] = [];
      const seen: string[] = [];
      const marks: [cursor: string, seenBefore: number][] = [];
      async function next(limit: number) {
        marks.push([cursor, seen.length]);
        const found = await page(cursor, limit);
        seen.push(...found.ids);
        cursor = found.cursor;
        return found.ids.length;
      }

      for (const { written, limit } of steps) {
        const entries = written.map((one) => requested(one.account, String(count++), one));
        await append(parapet, entries);
        for (const { account, subjectId } of entries)
          if (scope === "all" || scope.includes(account)) wanted.push(subjectId);
        await next(limit);
      }
      while ((await next(3)) === 3);

      expect(seen).toEqual(wanted);
      for (const [mark, seenBefore] of marks)
        expect(await page(mark, 500)).toEqual({ ids: wanted.slice(seenBefore), cursor });
    },
  );

  await fc.assert(property, { seed: 17, numRuns: 40 });
});

test("a cursor expires with the entries after it, unless its reader kept asking", async ({
  parapet,
}) => {
  const quiet = { scope: ["quiet"] };
  const { cursor: forgotten } = await read(parapet, {}, quiet);
  await append(parapet, [requested("busy", "old")]);
  const empty = await read(parapet, { after: forgotten }, quiet);
  await parapet.pass(89 * DAY);
  await append(parapet, [requested("busy", "new", { time: parapet.services.now() })]);
  expect((await read(parapet, { after: forgotten })).items).toHaveLength(2);

  await parapet.pass(2 * DAY);

  expect(await problemOf(read(parapet, { after: forgotten }, quiet))).toMatchObject({
    status: 410,
    detail: expect.stringMatching(/has expired.*Ask again without `after`/),
  });
  expect(empty.items).toEqual([]);
  expect((await read(parapet, { after: empty.cursor }, quiet)).items).toEqual([]);
  expect((await read(parapet)).items).toMatchObject([{ subject: { id: "new" } }]);
});

test("a cursor that is malformed, ahead of the log or of another epoch is refused", async ({
  parapet,
}) => {
  await append(parapet, [requested("a", "kept")]);
  const { cursor, items } = await read(parapet);
  const refusal = (after: string) => problemOf(read(parapet, { after }));

  for (const after of [
    "1",
    "null",
    `${cursor}x`,
    cursor.replace(".", ".-"),
    cursor + "9".repeat(20),
  ])
    expect(await refusal(after)).toMatchObject({ status: 400, field: "after" });
  expect((await refusal(`${cursor}0`)).detail).toMatch(/past the end of the log/);

  await startEpoch(parapet.services.db, Date.now());

  expect(await refusal(cursor)).toMatchObject({
    status: 410,
    detail: expect.stringMatching(/before a restore/),
  });
  expect((await read(parapet)).items).toEqual(items);
});

test("one account's feed names no other, not even in a schedule's name", async ({ parapet }) => {
  await parapet.connect(parapet.harbour);
  const [account, other] = [parapet.north.accountId, parapet.harbour.accountId];
  const by = { kind: "schedule", id: "s", name: "North and Harbour", owner: "1" } as const;
  await append(parapet, [requested(account, "scan", { by }), requested(other, "scan", { by })]);

  for (const page of [
    await read(parapet, { account }),
    await read(parapet, {}, { scope: [account] }),
  ])
    expect(page.items).toMatchObject([{ account, by: "Schedule" }]);
  expect((await read(parapet)).items[0]).toMatchObject({ by: "Schedule: North and Harbour" });
  expect(await problemOf(read(parapet, { account: other }, { scope: [account] }))).toMatchObject({
    status: 404,
  });
});

test("a role gets no kind that it may not read", async ({ parapet }) => {
  await append(parapet, [requested("a", "scan")]);

  expect((await read(parapet, {}, { role: "viewer" })).items).toHaveLength(1);
  expect((await read(parapet, {}, { role: "helpdesk" })).items).toEqual([]);
});
