import { expect } from "vitest";
import { DAY } from "@/lib/model/time/time";
import { toldTo } from "@/testing/notifications";
import { bulk, md5 } from "@/testing/operations";
import {
  closing,
  containing,
  edit,
  happened,
  makeRule,
  noise,
  outcomesOf,
  preview,
  test,
} from "@/testing/rules";
import { changeAutomation } from "./automation";
import { closableNow } from "./preview";
import { undoOffer } from "./reads";

const setStatus = (status: string, disposition?: string) => ({
  kind: "setStatus",
  options: { status, disposition },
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

test("a preview counts as open only what closing the open matches would close", async ({
  parapet,
  admin,
}) => {
  await parapet.pass();
  await noise(parapet, "dated");
  await noise(parapet, "misdated");
  await parapet.pass();
  const { db } = parapet.services;
  // The simulator lists nothing this old, but a vendor may send any date.
  await db.updateTable("incidents").set({ timeKey: -DAY }).where("id", "=", "misdated").execute();

  const { openNow } = await preview(admin);

  const { items } = await closableNow(admin, await makeRule(admin));
  expect(items).toMatchObject([{ id: "dated" }]);
  expect(openNow).toBe(1);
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
