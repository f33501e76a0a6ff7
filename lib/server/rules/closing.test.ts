import { expect } from "vitest";
import { addCalls } from "@/lib/db/connections/call-counts";
import { DAY, MINUTE } from "@/lib/model/time/time";
import { receipt } from "@/lib/server/core/operations/request";
import { findMirrored, storeDetail } from "@/lib/server/incidents/detail";
import { hook } from "@/testing/notifications";
import { bulk, writes } from "@/testing/operations";
import { closing, happened, hitsOf, makeRule, noise, outcomesOf, test } from "@/testing/rules";
import { changeAutomation } from "./automation";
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
