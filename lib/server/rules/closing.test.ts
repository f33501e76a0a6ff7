import { expect } from "vitest";
import { addCalls } from "@/lib/db/connections/call-counts";
import { DAY, MINUTE } from "@/lib/model/time/time";
import { receipt } from "@/lib/server/core/operations/request";
import { findMirrored, storeDetail } from "@/lib/server/incidents/detail";
import { hook, toldTo } from "@/testing/notifications";
import { bulk, md5, writes } from "@/testing/operations";
import {
  closing,
  containing,
  edit,
  happened,
  hitsOf,
  makeRule,
  noise,
  outcomesOf,
  preview,
  test,
} from "@/testing/rules";
import { changeAutomation } from "./automation";
import { closableNow } from "./preview";
import { oneRule, undoOffer } from "./reads";

const setStatus = (status: string, disposition?: string) => ({
  kind: "setStatus",
  options: { status, disposition },
});

test("a rule closes what arrives, in its own name, and acknowledges nothing", async ({
  parapet,
  upstream,
  analyst,
}) => {
  await parapet.pass();
  const rule = await makeRule(analyst);
  const key = await noise(parapet, "a");
  await noise(parapet, "other", { summary: "Dropper" });
  await parapet.pass();

  const { services } = parapet;
  const record = await (await services.upstreams.of(key.account)).incidents.get(key.id);
  await storeDetail(services, key, record, services.now());
  expect(await findMirrored(analyst, key)).toMatchObject({
    status: "closed",
    disposition: "falsePositive",
    acknowledgedAt: null,
    history: [{ type: "arrival" }, { type: "status", by: "rule", rule: { name: "Printer noise" } }],
  });
  expect(await parapet.ids({ q: "closedBy:rule" })).toEqual(["a"]);
  expect(await upstream.commentsOf(key)).toMatchObject([
    { comment: "Closed by a rule.\n\n— Set to Closed (false positive) by rule via Parapet" },
  ]);
  const [hit, ...others] = await hitsOf(analyst, rule);
  expect([hit, others]).toMatchObject([
    { id: "a", outcome: "done", reason: "Closed it as false positive." },
    [],
  ]);
  expect(await receipt(analyst, hit!.operation!)).toMatchObject({
    requestedBy: "rule",
    rule: { name: "Printer noise", reason: "Ticket 88" },
  });
  expect((await oneRule(analyst, rule.id)).hitsByDay.reduce((sum, count) => sum + count)).toBe(1);
});

test("a new rule observes, ends in 90 days, and sends nothing", async ({ parapet, analyst }) => {
  await parapet.pass();
  const rule = await makeRule(analyst, { mode: undefined });
  await noise(parapet, "a");
  await parapet.pass();

  expect(rule.mode).toBe("observe");
  expect(Math.round((Date.parse(rule.expiresAt!) - Date.parse(rule.createdAt)) / DAY)).toBe(90);
  expect(await hitsOf(analyst, rule)).toMatchObject([
    { outcome: "observed", reason: "Would have closed it as false positive.", operation: null },
  ]);
  expect(await writes(parapet)).toEqual([]);
});

test("only the vendor's news starts a rule: not backfill, a person's change or a rule's", async ({
  parapet,
  upstream,
  analyst,
}) => {
  const old = await noise(parapet, "old", happened(parapet, DAY));
  const rule = await makeRule(analyst);
  const onMine = await makeRule(analyst, { q: "assignee:me", action: closing });
  await parapet.pass();
  await bulk(analyst, { ...setStatus("viewed"), targets: [old] });
  await parapet.pass();
  expect(await hitsOf(analyst, rule)).toEqual([]);

  await makeRule(analyst, {
    q: "dropper",
    action: { kind: "assign", assignee: "analyst@corp.example" },
  });
  await noise(parapet, "given", { summary: "Dropper" });
  await upstream.changeIncident(old, {
    threatScore: 3,
    lastUpdateTime: happened(parapet).lastUpdateTime,
  });
  await parapet.pass();
  await parapet.pass();

  expect(await outcomesOf(analyst, rule)).toEqual({ old: "done" });
  expect(await parapet.ids({ q: "assignee:me acknowledged:false" })).toEqual(["given"]);
  expect(await hitsOf(analyst, onMine)).toEqual([]);
});

test("it closes up to medium, and more only if an admin allows it", async ({
  parapet,
  admin,
  analyst,
}) => {
  await parapet.pass();
  const action = { ...closing, maxSeverity: "high" };
  await expect(makeRule(analyst, { action })).rejects.toThrow("Only an admin may own");
  const usual = await makeRule(analyst);
  const wider = await makeRule(admin, { action });
  for (const threatScore of [6, 7, 9]) await noise(parapet, `s${threatScore}`, { threatScore });
  await noise(parapet, "none", { threatScore: null, severity: null });
  await parapet.pass();

  const left = { s9: "skipped severity", none: "skipped severity" };
  expect(await outcomesOf(admin, usual)).toEqual({ ...left, s6: "done", s7: "skipped severity" });
  expect(await outcomesOf(admin, wider)).toEqual({ ...left, s6: "skipped otherRule", s7: "done" });
  await expect(edit(analyst, wider, { mode: "off" })).rejects.toThrow("Only an admin may own");
});

test("it leaves what is in a case, assigned, reopened or wanted by a contain rule, as its preview says", async ({
  parapet,
  upstream,
  admin,
}) => {
  await parapet.pass();
  const linked = { threatDetails: { md5 }, threatScore: 5 };
  const [assigned, reopened] = [await noise(parapet, "assigned"), await noise(parapet, "reopened")];
  const keys = [
    assigned,
    reopened,
    await noise(parapet, "inCase", linked),
    await noise(parapet, "free"),
    await noise(parapet, "wanted", { summary: "Updater with ransom note" }),
  ];
  await noise(parapet, "high", { ...linked, summary: "Dropper", threatScore: 8 });
  await parapet.pass();
  await bulk(admin, {
    kind: "assign",
    options: { assignee: "admin@corp.example" },
    targets: [assigned],
  });
  for (const status of ["closed", "new"]) {
    await bulk(admin, { ...setStatus(status), targets: [reopened] });
    await parapet.pass();
  }
  await makeRule(admin, { ...containing, mode: "observe" });

  const foreseen = await preview(admin);
  const rule = await makeRule(admin);
  expect((await closableNow(admin, rule)).items).toMatchObject([{ id: "free" }]);
  for (const key of keys)
    await upstream.changeIncident(key, {
      occurrences: 7,
      lastUpdateTime: happened(parapet).lastUpdateTime,
    });
  await parapet.pass();

  expect(foreseen).toMatchObject({ matched: 5, wouldAct: 1, openNow: 1, truePositives: 0 });
  expect(foreseen.heldBack.map(({ verdict }) => verdict.guard).sort()).toEqual([
    "assigned",
    "containRule",
    "inCase",
    "reopened",
  ]);
  expect(await outcomesOf(admin, rule)).toEqual({
    free: "done",
    assigned: "skipped assigned",
    reopened: "skipped reopened",
    inCase: "skipped inCase",
    wanted: "skipped containRule",
  });
});

test("what it closed comes back when it gets worse or joins a case, even while rules are paused", async ({
  parapet,
  upstream,
  admin,
}) => {
  await parapet.pass();
  const rule = await makeRule(admin);
  const worse = await noise(parapet, "worse");
  await noise(parapet, "linked", { threatDetails: { md5 }, threatScore: 5 });
  const same = await noise(parapet, "same");
  await parapet.pass();
  await changeAutomation(admin, { paused: true });

  const { lastUpdateTime } = happened(parapet);
  await upstream.changeIncident(worse, { threatScore: 10, lastUpdateTime });
  await upstream.changeIncident(same, { threatScore: 3, lastUpdateTime });
  await noise(parapet, "high", { summary: "Dropper", threatDetails: { md5 }, threatScore: 8 });
  await parapet.pass();

  expect((await parapet.ids({ q: "-status:closed" })).sort()).toEqual(["high", "linked", "worse"]);
  expect((await parapet.ids({ q: "case:1" })).sort()).toEqual(["high", "linked"]);
  expect(await toldTo(parapet)).toContain("Critical incident: Updater");
  expect((await undoOffer(admin, rule.id, {})).closed).toMatchObject({
    items: [{ id: "same" }],
    changedSince: 2,
  });
});

test("what it closed in a period is taken back in one operation, and is not closed again", async ({
  parapet,
  upstream,
  analyst,
}) => {
  await parapet.pass();
  const rule = await makeRule(analyst);
  await noise(parapet, "earlier");
  await parapet.pass();
  const from = parapet.services.now() + 1_000;
  const key = await noise(parapet, "later");
  await parapet.pass();

  const { closed } = await undoOffer(analyst, rule.id, { from });
  await bulk(analyst, { ...setStatus("new"), targets: closed.items });
  await parapet.pass();
  await upstream.changeIncident(key, {
    occurrences: 9,
    lastUpdateTime: happened(parapet).lastUpdateTime,
  });
  await parapet.pass();

  expect(await parapet.ids({ q: "-status:closed" })).toEqual(["later"]);
});

test("a rule that would have hidden a true positive goes on only once that is acknowledged", async ({
  parapet,
  analyst,
}) => {
  const real = await noise(parapet, "real");
  await noise(parapet, "long-ago", happened(parapet, 31 * DAY));
  await parapet.pass();
  await bulk(analyst, {
    kind: "assign",
    options: { assignee: "analyst@corp.example" },
    targets: [real],
  });
  await parapet.pass();
  await bulk(analyst, { ...setStatus("closed", "truePositive"), targets: [real] });
  await parapet.pass();
  // As the queue's own search has it, which that incident no longer matches.
  const q = "-status:closed assignee:none updater";

  expect(await preview(analyst, { q })).toMatchObject({
    matched: 1,
    wouldAct: 1,
    judged: 1,
    truePositives: 1,
    openNow: 1,
    samples: [{ id: "real" }],
  });
  await expect(makeRule(analyst, { q })).rejects.toThrow("would have closed 1 true positive");
  const rule = await makeRule(analyst, { q, mode: "observe" });
  await expect(edit(analyst, rule, { mode: "on" })).rejects.toMatchObject({
    body: { status: 409, field: "acknowledge" },
  });
  expect(await edit(analyst, rule, { mode: "on", acknowledge: true })).toMatchObject({
    mode: "on",
  });
  expect(await edit(analyst, rule, { name: "Renamed" })).toMatchObject({ mode: "on" });
});

test("pausing stops what is not sent yet, and resuming catches nothing up", async ({
  parapet,
  upstream,
  admin,
  analyst,
}) => {
  await parapet.pass();
  const rule = await makeRule(analyst);
  await upstream.setFault("error", { method: "PATCH", status: 429 });
  await noise(parapet, "unsent");
  await parapet.pass();
  await changeAutomation(analyst, { paused: true });
  await upstream.clearFaults();
  await noise(parapet, "during");
  await parapet.pass(MINUTE);

  await expect(changeAutomation(analyst, { paused: false })).rejects.toThrow(
    "Only an admin may resume",
  );
  await changeAutomation(admin, { paused: false });
  await noise(parapet, "after");
  await parapet.pass();

  expect(await outcomesOf(admin, rule)).toEqual({
    unsent: "skipped",
    during: "skipped paused",
    after: "done",
  });
  expect(await parapet.ids({ q: "status:closed" })).toEqual(["after"]);
});

test("a close waits while the day's automatic calls are spent, is checked again, and fails aloud", async ({
  parapet,
  analyst,
}) => {
  await parapet.pass();
  const { db, upstreams, now } = parapet.services;
  const { keyDigest } = (await upstreams.of(parapet.north.accountId)).calls;
  const spend = async (calls: number) => {
    for (const days of [0, 1])
      await addCalls(db, { keyDigest, day: Math.floor(now() / DAY) + days, calls });
  };
  const rule = await makeRule(analyst);
  await spend(160_000);
  await noise(parapet, "late");
  await parapet.pass();
  expect(await hitsOf(analyst, rule)).toMatchObject([
    { outcome: "waiting", reason: expect.stringContaining("80%") },
  ]);
  await parapet.pass(16 * MINUTE);
  expect((await oneRule(analyst, rule.id)).lastError).toContain("1 target failed");

  const worse = await noise(parapet, "worse");
  await parapet.pass();
  await parapet.upstream.changeIncident(worse, {
    threatScore: 8,
    lastUpdateTime: happened(parapet).lastUpdateTime,
  });
  await parapet.pass();
  await spend(-160_000);
  await parapet.pass(MINUTE);

  expect(await outcomesOf(analyst, rule)).toEqual({ late: "failed", worse: "skipped" });
  expect(await writes(parapet)).toEqual([]);
});

test("a notify rule tells its own destination once, whichever events that has chosen", async ({
  parapet,
  upstream,
  receiver,
  analyst,
}) => {
  await parapet.pass();
  const { id: webhook } = await hook(parapet, receiver, { events: ["syncStopped"] });
  await hook(parapet, receiver, { events: ["ruleFired"] });
  const rule = await makeRule(analyst, { action: { kind: "notify", webhook } });
  const key = await noise(parapet, "a");
  await parapet.pass();
  await upstream.changeIncident(key, {
    threatScore: 5,
    lastUpdateTime: happened(parapet).lastUpdateTime,
  });
  await parapet.pass();

  expect(receiver.received).toMatchObject([
    {
      json: {
        event: "ruleFired",
        title: "Rule “Printer noise” matched: Updater",
        subject: { id: "a" },
      },
    },
  ]);
  expect(await outcomesOf(analyst, rule)).toEqual({ a: "done" });
});
