import { expect } from "vitest";
import { addCalls } from "@/lib/db/connections/call-counts";
import { DAY, MINUTE } from "@/lib/model/time/time";
import { editProfile } from "@/lib/server/accounts/changes";
import { caseReport } from "@/lib/server/cases/report";
import { timelineOfCase } from "@/lib/server/cases/timeline";
import type { Context } from "@/lib/server/core/context";
import { approve } from "@/lib/server/core/operations/decisions";
import { receipt } from "@/lib/server/core/operations/request";
import { storedDevice } from "@/lib/server/devices/detail";
import { withReasons } from "@/lib/server/devices/isolation-reasons";
import { timelineOfDevice } from "@/lib/server/investigation/device-timeline";
import { setSecurity } from "@/lib/server/people/security";
import { isolatedIn, laptops, requests } from "@/testing/contain-rules";
import { onDevices } from "@/testing/devices";
import { settle, toldTo } from "@/testing/notifications";
import { writes } from "@/testing/operations";
import { approveOldest, enrolled } from "@/testing/people";
import {
  attack,
  containing,
  edit,
  hitsOf,
  makeRule,
  noise,
  outcomesOf,
  preview,
  test,
} from "@/testing/rules";
import { automationOf, changeAutomation } from "./automation";
import { oneRule, undoOffer } from "./reads";

test("it isolates and scans a laptop, tells people, blocks nothing, and never waits for the day's calls", async ({
  parapet,
  admin,
}) => {
  const [pc] = await laptops(parapet, admin, 1);
  const { db, upstreams, now } = parapet.services;
  const { keyDigest } = (await upstreams.of(pc.account)).calls;
  await addCalls(db, { keyDigest, day: Math.floor(now() / DAY), calls: 170_000 });
  const rule = await makeRule(admin, containing);
  await attack(parapet, "a", [pc], {
    threatDetails: { srcAddr: "203.0.113.9", dstAddr: "10.0.0.4" },
  });
  await settle(parapet);
  await attack(parapet, "again", [pc]);
  await noise(parapet, "nowhere", { summary: "Ransom" });
  await settle(parapet);

  expect(await isolatedIn(parapet)).toEqual([pc.id]);
  expect((await writes(parapet)).map(({ path }) => path.split("/").at(-1))).toEqual([
    "isolation",
    "immediatescan",
  ]);
  expect(await outcomesOf(admin, rule)).toEqual({
    a: "done",
    again: "skipped isolated",
    nowhere: "skipped noDevice",
  });
  expect(await toldTo(parapet)).toContain("Rule “Printer noise” is isolating 1 device: Ransom");
  expect(await parapet.ids({ q: "acknowledged:true" })).toEqual([]);
});

test("a case and a device name the rule to those who reach all its accounts, and to no customer", async ({
  parapet,
  admin,
}) => {
  const [pc] = await laptops(parapet, admin, 1);
  await makeRule(admin, containing);
  for (const id of ["a", "b"]) await attack(parapet, id, [pc]);
  await settle(parapet);
  const theCase = { account: pc.account, id: "1" };
  const shownTo = async (reader: Context) => [
    await timelineOfCase(reader, theCase),
    await timelineOfDevice(reader, pc, { limit: 50 }),
    await withReasons(reader, [await storedDevice(reader, pc)]),
  ];

  for (const shown of await shownTo(admin))
    expect(JSON.stringify(shown)).toContain('"name":"Printer noise"');
  const limited = parapet.as({ scope: [pc.account] });
  expect(JSON.stringify(await shownTo(limited))).not.toContain("Printer noise");
  const writeUp = await (await caseReport(admin, theCase, "markdown")).text();
  expect(writeUp).toContain("requested by a rule");
  expect(writeUp).not.toContain("Printer noise");
});

test("without the account's consent it asks, and its owner may approve", async ({
  parapet,
  admin,
  analyst,
}) => {
  const [pc] = await laptops(parapet, admin, 1);
  await editProfile(admin, pc.account, { autoContain: false });
  await expect(makeRule(analyst, containing)).rejects.toThrow("Only an admin may own");
  const rule = await makeRule(admin, containing);
  await attack(parapet, "a", [pc]);
  await settle(parapet);
  expect(await outcomesOf(admin, rule)).toEqual({ a: "waiting consent" });
  expect(await writes(parapet)).toEqual([]);

  await approve(admin, (await requests(parapet))[0]!.id);
  await parapet.pass();

  expect(await isolatedIn(parapet)).toEqual([pc.id]);
  expect(await hitsOf(admin, rule)).toMatchObject([
    { outcome: "done", reason: "An admin approved its containment." },
  ]);
});

test("servers, protected, unknown and only named devices become one request, and hold up no laptop", async ({
  parapet,
  upstream,
  admin,
}) => {
  const server = await upstream.addDevice({ host_name: "SRV", type: 3 });
  const [pc, guarded] = await laptops(parapet, admin, 3);
  await editProfile(admin, pc.account, { protectedDevices: "host:PC-1" });
  const rule = await makeRule(admin, containing);
  await attack(parapet, "both", [pc, server]);
  await parapet.pass();
  const [seen] = await requests(parapet);
  await attack(parapet, "protected", [guarded]);
  await attack(parapet, "unknown", [{ ...pc, id: "stranger" }]);
  await attack(parapet, "named", [], { entities: { other: { type: "endpoint", name: "PC-2" } } });
  await attack(parapet, "serverAgain", [server]);
  await parapet.pass();

  expect(await isolatedIn(parapet)).toEqual([pc.id]);
  expect(await outcomesOf(admin, rule)).toEqual({
    both: "waiting server",
    serverAgain: "waiting server",
    protected: "waiting protected",
    unknown: "waiting unknownType",
    named: "waiting byName",
  });
  expect(await requests(parapet)).toMatchObject([
    { id: seen!.id, title: "Isolate and scan 4 devices", revision: 1 },
  ]);
  expect(await parapet.ids({ q: "protected:true" })).toEqual(["protected"]);
  expect(await preview(admin, containing)).toMatchObject({
    matched: 5,
    wouldAsk: 5,
    containment: { isolated: 1, requested: 4 },
  });
  for (const revision of [seen!.revision, undefined])
    await expect(approve(admin, seen!.id, undefined, revision)).rejects.toThrow(
      "Devices were added",
    );
  await approve(admin, seen!.id, undefined, 1);
  await parapet.pass();
  expect(await isolatedIn(parapet)).toHaveLength(4);
  const { targets } = await receipt(admin, seen!.id);
  expect(targets.slice(4).map(({ id }) => id)).toEqual(targets.slice(0, 4).map(({ id }) => id));
});

test("what it isolated is released in one operation, and for 24 hours it asks, also after a release at the vendor", async ({
  parapet,
  upstream,
  admin,
}) => {
  const [here, there] = await laptops(parapet, admin, 2);
  const rule = await makeRule(admin, containing);
  await attack(parapet, "first", [here, there]);
  await settle(parapet);
  await upstream.changeDevice(there, { isolation_state: 0 });
  await parapet.pass(5 * MINUTE);
  const { isolated } = await undoOffer(admin, rule.id, {});
  expect(isolated).toMatchObject({ items: [{ id: here.id, label: "PC-0" }], changedSince: 1 });
  await onDevices(admin, "release", isolated.items);
  await settle(parapet);

  parapet.advance(DAY - 10 * MINUTE);
  await attack(parapet, "here", [here]);
  await attack(parapet, "there", [there]);
  await parapet.pass();
  expect(await isolatedIn(parapet)).toEqual([]);
  expect(await outcomesOf(admin, rule)).toMatchObject({
    here: "waiting released",
    there: "waiting released",
  });
  parapet.advance(10 * MINUTE);
  await attack(parapet, "later", [here]);
  await parapet.pass();

  expect(await outcomesOf(admin, rule)).toMatchObject({ later: "done" });
});

test("it reads the device first, and says so when one turns out to be a server", async ({
  parapet,
  upstream,
  admin,
}) => {
  const [pc, changed] = await laptops(parapet, admin, 2);
  const rule = await makeRule(admin, containing);
  await upstream.changeDevice(changed, { type: 3 });
  await attack(parapet, "a", [pc, changed]);
  await parapet.pass();

  expect(await isolatedIn(parapet)).toEqual([pc.id]);
  expect(await outcomesOf(admin, rule)).toEqual({ a: "failed" });
  expect((await oneRule(admin, rule.id)).lastError).toContain(
    "no longer shows it as a workstation",
  );
  expect(await toldTo(parapet)).toContain("A containment by a rule did not fully succeed");
});

test("under the two-person rule, a contain rule, a higher cap and the rule's requests need a second admin", async ({
  parapet,
  upstream,
  admin,
}) => {
  const second = await enrolled(parapet, "second", "admin");
  const server = await upstream.addDevice({ type: 3 });
  await laptops(parapet, admin, 0);
  await setSecurity(admin, { twoPersonRule: true });

  const rule = await makeRule(admin, containing);
  expect(rule).toMatchObject({ mode: "observe", pendingChange: { to: { mode: "on" } } });
  await expect(approveOldest(admin)).rejects.toThrow("Nobody approves their own");
  await approveOldest(second);
  expect(await edit(admin, rule, { q: "severity:low" })).toMatchObject({ mode: "on", q: "ransom" });
  expect(await edit(admin, rule, { name: "Night" })).toMatchObject({
    name: "Night",
    pendingChange: null,
  });
  expect(await changeAutomation(admin, { devicesInAll: 26 })).toMatchObject({
    devicesInAll: 25,
    pendingCaps: { devicesInAll: 26 },
  });
  await approveOldest(second);
  expect(await automationOf(admin)).toMatchObject({ devicesInAll: 26, pendingCaps: null });

  await attack(parapet, "a", [server]);
  await parapet.pass();
  const [request] = await requests(parapet);
  await expect(approve(admin, request!.id)).rejects.toThrow("or that of their rule");
  expect(await approve(second, request!.id)).toMatchObject({ state: "running" });
});
