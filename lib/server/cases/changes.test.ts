import { expect } from "vitest";
import { updateCase } from "@/lib/api/cases/cases";
import { listQuery } from "@/lib/api/list-route";
import { caseActivity } from "@/lib/db/activity/activity";
import { addToCase } from "@/lib/db/cases/case-writes";
import { inTransaction } from "@/lib/db/engine/database";
import type { RecordKey } from "@/lib/model/lists/list";
import { clockActor } from "@/lib/model/people/actor";
import { parseInput } from "@/lib/model/problem";
import { DAY } from "@/lib/model/time/time";
import { receipt } from "@/lib/server/core/operations/request";
import { serveList } from "@/lib/server/core/lists/serve-list";
import { groupsOf } from "@/lib/server/core/lists/summaries";
import { mirrorLock } from "@/lib/server/core/sync/resource";
import { scheduleRetention } from "@/lib/server/core/sync/retention";
import { servedIncidents } from "@/lib/server/incidents/list";
import { changeIncident } from "@/lib/server/incidents/triage";
import { storyOf } from "@/testing/activity";
import { backupOf, emptyPlace, secret } from "@/testing/backup";
import { test as base, type InProcess } from "@/testing/in-process";
import { critical } from "@/testing/notifications";
import { outcomes } from "@/testing/operations";
import { enrolled } from "@/testing/people";
import { changeCase } from "./changes";
import { caseDetailOf } from "./detail";
import { servedCases } from "./list";
import { addIncidents, makeCase, mergeWith, takeOutIncident } from "./membership";
import { readCase } from "./read-case";

const ana = { email: "analyst@corp.example" };
const ben = { email: "ben@corp.example" };

/** Four incidents that nothing links, each on a device of its own. */
const test = base.extend<{ ids: [string, string, string, string]; account: string }>({
  env: secret,
  account: ({ parapet }, use) => use(parapet.north.accountId),
  ids: async ({ parapet, upstream }, use) => {
    const names = ["WS-1", "FIN-LT-014", "WS-3", "WS-4"];
    const devices = new Map<string, string>();
    for (const host_name of names)
      devices.set(host_name, (await upstream.addDevice({ host_name })).id);
    await parapet.pass();
    const add = async (summary: string, host_name: string, threatScore: number) => {
      parapet.advance(1_000);
      const entities = { [devices.get(host_name)!]: { type: "endpoint", name: host_name } };
      const fields = {
        threatScore,
        entities,
        user: host_name,
        threatDetails: {},
        threatMetadata: [],
        description: "",
      };
      return (await upstream.addIncident(critical(parapet, summary, fields))).id;
    };
    const ids = [
      await add("Beacon", "WS-1", 7),
      await add("Ransomware: mass file encryption", "FIN-LT-014", 10),
      await add("Macro blocked", "WS-3", 5),
      await add("Adware removed", "WS-4", 2),
    ] as const;
    await parapet.pass();
    await use([...ids]);
  },
});

const refused = (status: number, detail: string) => ({
  body: { status, detail: expect.stringContaining(detail) },
});
const found = async (parapet: InProcess, q: string) =>
  (await parapet.page(servedCases, { q })).items.map(({ number }) => number);
const incidentsOf = async (parapet: InProcess, { id }: RecordKey) =>
  (await parapet.list({ q: `case:${id}`, sort: "timestamp" })).items;

test("a case is named for its worst incident and its reach, and follows its incidents", async ({
  parapet,
  upstream,
  account,
  ids: [beacon, ransom, macro, adware],
}) => {
  const made = await makeCase(parapet.as(), account, { incidents: [ransom, beacon, macro] });
  const [, worst] = await incidentsOf(parapet, made);
  expect(made).toMatchObject({
    id: "1",
    title: "Ransomware on FIN-LT-014 and 2 more devices",
    severity: "critical",
    incidentCount: 3,
    deviceCount: 3,
    dueAt: worst?.dueAt,
    dueTarget: "acknowledge",
    incidents: [
      { id: beacon, because: [{ kind: "person", value: ana.email }] },
      { id: ransom },
      { id: macro },
    ],
    devices: [
      { hostName: "WS-1", onlyByText: false },
      { hostName: "FIN-LT-014" },
      { hostName: "WS-3" },
    ],
  });
  expect(await parapet.ids({ q: "case:none" })).toEqual([adware]);
  expect(
    await groupsOf(parapet.as(), servedIncidents, { q: "", by: "case", limit: 5, offset: 0 }),
  ).toMatchObject({ items: [{ value: "1", label: "Case 1", count: 3 }], ungrouped: 1 });
  for (const q of [
    "host:WS-3",
    "user:ws-1",
    "macro",
    "severity:critical due:soon",
    `incident:${macro}`,
  ])
    expect(await found(parapet, q), q).toEqual([1]);
  for (const q of ["host:WS-4", "adware", "incidents:>3", "status:closed"])
    expect(await found(parapet, q), q).toEqual([]);
  const csv = await serveList(parapet.as(), servedCases, listQuery.parse({ format: "csv" }));
  expect(await (csv as Response).text()).toContain("Ransomware on FIN-LT-014 and 2 more devices");

  await takeOutIncident(parapet.as(), made, ransom);
  await changeIncident(parapet.as(), { account, id: beacon }, { status: "closed" });
  expect((await parapet.page(servedCases)).items).toMatchObject([
    {
      title: "Beacon on WS-1 and 1 more device",
      severity: "high",
      openIncidentCount: 1,
      dueAt: null,
    },
  ]);

  await changeCase(parapet.as(), made, { title: "Finance" });
  const lastUpdateTime = new Date(parapet.services.now()).toISOString();
  await upstream.changeIncident({ account, id: macro }, { threatScore: 9, lastUpdateTime });
  await parapet.pass();
  expect(await caseDetailOf(parapet.as(), made)).toMatchObject({
    title: "Finance",
    severity: "critical",
  });
  expect(await changeCase(parapet.as(), made, { title: null })).toMatchObject({
    title: "Macro blocked on WS-3 and 1 more device",
    acknowledgedAt: null,
  });
});

test("two people cannot put an incident in two cases, and a merged case leads to the older", async ({
  parapet,
  account,
  ids: [beacon, ransom, macro, adware],
}) => {
  const attempts = await Promise.allSettled(
    [ana, ben].map((one) => makeCase(parapet.as(one), account, { incidents: [beacon] })),
  );
  expect(attempts.filter(({ status }) => status === "rejected")).toMatchObject([
    { reason: refused(409, "is in case 1") },
  ]);
  const older = { account, id: "1" };
  const newer = await makeCase(parapet.as(), account, { incidents: [ransom, macro] });
  await changeCase(parapet.as(ben), newer, { comment: "Called finance", ticket: "[ID:88]" });

  await expect(addIncidents(parapet.as(), older, [adware, "elsewhere"])).rejects.toMatchObject(
    refused(400, "no incident elsewhere in this account"),
  );
  await expect(takeOutIncident(parapet.as(), older, beacon)).rejects.toMatchObject(
    refused(409, "only incident"),
  );
  await expect(takeOutIncident(parapet.as(), older, ransom)).rejects.toMatchObject(
    refused(404, "in case 1"),
  );
  const elsewhere = { account: parapet.harbour.accountId, id: "1" };
  await expect(mergeWith(parapet.as(), elsewhere, "2")).rejects.toMatchObject(
    refused(404, "no case 1"),
  );

  await Promise.all([mergeWith(parapet.as(), newer, "1"), mergeWith(parapet.as(ben), older, "2")]);

  const merged = await caseDetailOf(parapet.as(), newer);
  expect(merged).toMatchObject({ id: "1", incidentCount: 3, ticket: "[ID:88]" });
  expect(merged.history).toMatchObject([
    { type: "opened" },
    { type: "ticket" },
    { type: "comment", text: "Called finance", by: ben.email },
    { type: "merged", case: "2" },
  ]);
  expect([await found(parapet, ""), await found(parapet, "id:2")]).toEqual([[1], [1]]);
  expect(await parapet.ids({ q: "case:none" })).toEqual([adware]);
});

test("closing is one operation, is refused if the case has changed, and reopening undoes it", async ({
  parapet,
  upstream,
  account,
  ids: [beacon, ransom, macro],
}) => {
  const seen = await makeCase(parapet.as(), account, { incidents: [beacon, macro] });
  await changeIncident(parapet.as(), { account, id: macro }, { status: "closed" });
  const { revision } = await addIncidents(parapet.as(ben), seen, [ransom]);
  const closing = { status: "closed", disposition: "truePositive", comment: "Done" } as const;
  await expect(
    changeCase(parapet.as(), seen, { ...closing, revision: seen.revision }),
  ).rejects.toMatchObject(refused(409, "has changed since you saw it"));

  const both = await Promise.allSettled(
    [ana, ben].map((one) => changeCase(parapet.as(one), seen, { ...closing, revision })),
  );
  await parapet.pass();

  expect(both.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  const closed = await caseDetailOf(parapet.as(), seen);
  expect(closed).toMatchObject({
    status: "closed",
    disposition: "truePositive",
    openIncidentCount: 0,
  });
  expect(closed.history.map(({ type }) => type)).toEqual(["opened", "added", "comment", "closed"]);
  expect(outcomes(await receipt(parapet.as(), closed.closeOperation!))).toEqual([
    "confirmed",
    "confirmed",
  ]);
  expect(await parapet.ids({ q: "disposition:truePositive" })).toEqual([ransom, beacon]);
  await expect(addIncidents(parapet.as(), seen, [beacon])).rejects.toMatchObject(
    refused(409, "is closed"),
  );

  await changeCase(parapet.as(), seen, { status: "open" });
  await parapet.pass();
  const statuses = async () => (await incidentsOf(parapet, seen)).map(({ status }) => status);
  expect(await statuses()).toEqual(["viewed", "viewed", "closed"]);

  // Reopened before anything was sent.
  const calls = (await upstream.calls()).filter(({ method }) => method !== "GET").length;
  await changeCase(parapet.as(), seen, { status: "closed" });
  await changeCase(parapet.as(), seen, { status: "open" });
  await parapet.pass();
  expect(await statuses()).toEqual(["viewed", "viewed", "closed"]);
  expect((await upstream.calls()).filter(({ method }) => method !== "GET")).toHaveLength(calls);
});

test("work on a case counts for its incidents, and a later one that is worse has its own clock", async ({
  parapet,
  account,
  ids: [beacon, ransom, macro],
}) => {
  await enrolled(parapet, "ben", "analyst");
  const made = await makeCase(parapet.as(), account, { incidents: [beacon] });
  await expect(
    changeCase(parapet.as(), made, { assignee: "cy@corp.example" }),
  ).rejects.toMatchObject(refused(400, "is not someone who may triage"));

  await changeCase(parapet.as(), made, { assignee: ben.email });
  await parapet.pass();
  await inTransaction(parapet.services.db, mirrorLock(account), (trx) =>
    addToCase(
      trx,
      made,
      [ransom, macro].map((id) => ({ id, because: [{ kind: "user", value: "ana" }] })),
      { at: parapet.services.now(), by: clockActor, backfill: false },
    ),
  );

  expect(await incidentsOf(parapet, made)).toMatchObject([
    { assignee: ben.email, acknowledgedBy: ana.email },
    { assignee: ben.email, acknowledgedBy: null, dueTarget: "acknowledge" },
    { assignee: ben.email, acknowledgedBy: ana.email },
  ]);
  expect(await caseDetailOf(parapet.as(), made)).toMatchObject({ dueTarget: "acknowledge" });
  expect(await storyOf(parapet.services.db, made)).toEqual([
    "opened by analyst@corp.example",
    "assigned by analyst@corp.example",
    "changed by Parapet",
  ]);
});

test("a backup keeps cases, and retention ends only those that were closed long ago", async ({
  parapet,
  account,
  ids: [beacon, ransom, macro],
}) => {
  const closed = await makeCase(parapet.as(), account, { incidents: [beacon] });
  const open = await makeCase(parapet.as(), account, { incidents: [ransom] });
  await changeCase(parapet.as(), closed, { status: "closed" });
  await changeCase(parapet.as(), open, { comment: "Still looking" });
  await changeIncident(parapet.as(), { account, id: ransom }, { status: "closed" });
  await parapet.pass();
  const kept = await readCase(parapet.services.db, open);
  const place = await emptyPlace(parapet);
  await place.restore(await backupOf(parapet));
  expect(await readCase((await place.open()).db, open)).toEqual(kept);

  await scheduleRetention(parapet.services.db, parapet.services.now());
  await parapet.pass(402 * DAY);

  expect(await found(parapet, "")).toEqual([2]);
  expect(await readCase(parapet.services.db, open)).toMatchObject({
    incidents: [{ id: ransom }],
    history: [{ type: "opened" }, { text: "Still looking" }],
  });
  expect(await parapet.ids({ q: `id:${beacon}` })).toEqual([]);
  expect(await makeCase(parapet.as(), account, { incidents: [macro] })).toMatchObject({
    number: 3,
  });
});

base.for([
  "1\r\nBcc: x@evil.example",
  "=?utf-8?B?QQ==?=",
  "!!Status:Closed!!",
  "https://evil.example",
])("the ticket reference %j is refused", (ticket) => {
  expect(() => parseInput(updateCase.body, { ticket }, "body")).toThrow(/^ticket: /);
});

test("a comment that is sent again is kept once", async ({ parapet, account, ids }) => {
  const made = await makeCase(parapet.as(), account, { incidents: [ids[0]] });
  for (const person of [ana, ana, ben])
    await changeCase(parapet.as(person), made, { comment: "No answer" });
  parapet.advance(DAY);
  await changeCase(parapet.as(ben), made, { comment: "No answer" });

  const entries = await caseActivity(parapet.services.db, made);
  expect(entries.filter(({ kind }) => kind === "case.commented")).toMatchObject([
    { by: { name: ana.email } },
    { by: { name: ben.email } },
    { by: { name: ben.email } },
  ]);
});
