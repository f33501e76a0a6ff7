import { expect } from "vitest";
import { HOUR, MINUTE } from "@/lib/model/time/time";
import { idsOf, isolatedIn, laptops, requests } from "@/testing/contain-rules";
import { bulk } from "@/testing/operations";
import { attack, containing, happened, makeRule, outcomesOf, preview, test } from "@/testing/rules";
import { automationOf, changeAutomation } from "./automation";

test("the cap is 5 an hour in an account, whichever rules match, and is foreseen", async ({
  parapet,
  admin,
}) => {
  const devices = await laptops(parapet, admin, 9);
  const watching = await makeRule(admin, { ...containing, q: "ransom -later", mode: "observe" });
  const rules = [await makeRule(admin, containing), await makeRule(admin, containing)];
  for (const [index, device] of devices.slice(0, 7).entries())
    await attack(parapet, `a${index}`, [device]);
  await parapet.pass();

  expect(await isolatedIn(parapet)).toHaveLength(5);
  expect(await requests(parapet)).toMatchObject([{ title: "Isolate and scan 2 devices" }]);
  const counted = async (rule: { id: string }) =>
    Object.values(await outcomesOf(admin, rule)).sort();
  expect(await counted(watching)).toEqual([
    ...Array(5).fill("observed"),
    "observed cap",
    "observed cap",
  ]);
  expect(await counted(rules[1]!)).toEqual([
    ...Array(5).fill("skipped isolated"),
    "waiting cap",
    "waiting cap",
  ]);
  expect(await preview(admin, containing)).toMatchObject({
    wouldAct: 5,
    wouldAsk: 2,
    containment: { busiestHour: { devices: 7 } },
  });

  parapet.advance(HOUR - MINUTE);
  await attack(parapet, "within", [devices[7]!]);
  await parapet.pass();
  parapet.advance(MINUTE);
  await attack(parapet, "past", [devices[8]!]);
  await parapet.pass();
  expect(await outcomesOf(admin, rules[0]!)).toMatchObject({ within: "waiting cap", past: "done" });
});

test("the cap in all counts every account, and each account gets its own request", async ({
  parapet,
  admin,
}) => {
  await parapet.connect(parapet.harbour);
  const accounts = [parapet.north.accountId, parapet.harbour.accountId];
  const devices = [
    ...(await laptops(parapet, admin, 4)),
    ...(await laptops(parapet, admin, 4, accounts[1])),
  ];
  expect(await automationOf(admin)).toMatchObject({ devicesPerAccount: 5, devicesInAll: 25 });
  await changeAutomation(admin, { devicesInAll: 3 });
  await makeRule(admin, containing);
  for (const [index, device] of devices.entries()) await attack(parapet, `a${index}`, [device]);
  await parapet.pass();

  expect([
    ...(await isolatedIn(parapet)),
    ...(await isolatedIn(parapet, accounts[1])),
  ]).toHaveLength(3);
  expect((await requests(parapet)).map(({ account }) => account).sort()).toEqual(accounts);
});

test("an incident is contained unasked for an hour after it happened or rose, unless it was judged", async ({
  parapet,
  upstream,
  admin,
}) => {
  const [fresh, old, risen, judged] = await laptops(parapet, admin, 4);
  parapet.advance(3 * HOUR);
  const rule = await makeRule(admin, { ...containing, q: "severity:critical" });
  await attack(parapet, "fresh", [fresh], happened(parapet, HOUR - MINUTE));
  await attack(parapet, "old", [old], happened(parapet, HOUR + MINUTE));
  const mild = { threatScore: 2, ...happened(parapet, 2 * HOUR) };
  const rising = [
    await attack(parapet, "risen", [risen], mild),
    await attack(parapet, "judged", [judged!], mild),
  ];
  await parapet.pass();
  await bulk(admin, {
    kind: "setStatus",
    options: { status: "closed", disposition: "benign" },
    targets: [rising[1]],
  });
  await parapet.pass();
  for (const key of rising)
    await upstream.changeIncident(key, {
      status: "new",
      threatScore: 10,
      lastUpdateTime: happened(parapet).lastUpdateTime,
    });
  await parapet.pass();

  expect(await outcomesOf(admin, rule)).toEqual({
    fresh: "done",
    old: "waiting old",
    risen: "done",
    judged: "waiting judged",
  });
  expect(await isolatedIn(parapet)).toEqual(idsOf(fresh, risen));
});
