// Rules while the vendor is slow, a rule is edited under its own work, or the input is extreme.
import { expect } from "vitest";
import { addCalls } from "@/lib/db/connections/call-counts";
import { devicesOfIncidents } from "@/lib/db/rules/isolation-facts";
import { saveRule } from "@/lib/db/rules/rules";
import { personActor } from "@/lib/model/people/actor";
import { DAY, MINUTE } from "@/lib/model/time/time";
import { editProfile } from "@/lib/server/accounts/changes";
import type { Context } from "@/lib/server/core/context";
import { receipt } from "@/lib/server/core/operations/request";
import { requesterRefusal } from "@/lib/server/core/operations/requester";
import { storeDetail } from "@/lib/server/incidents/detail";
import type { InProcess } from "@/testing/in-process";
import { settle, toldTo } from "@/testing/notifications";
import { writes } from "@/testing/operations";
import {
  attack,
  closing,
  containing,
  edit,
  happened,
  hitsOf,
  makeRule,
  noise,
  outcomesOf,
  test,
} from "@/testing/rules";
import { withRulesLocked } from "./changes";
import { oneRule } from "./reads";

async function laptop(parapet: InProcess, admin: Context, offline = false) {
  const pc = await parapet.upstream.addDevice({ host_name: "PC-0", type: 2 }, { offline });
  await editProfile(admin, pc.account, { autoContain: true });
  await parapet.pass(5 * MINUTE);
  return pc;
}

/** Spends the day's automatic calls, so that closes wait. Returns a way to let them go. */
async function holdCloses(parapet: InProcess) {
  const { db, upstreams, now } = parapet.services;
  const { keyDigest } = (await upstreams.of(parapet.north.accountId)).calls;
  const spend = async (calls: number) => {
    for (const days of [0, 1])
      await addCalls(db, { keyDigest, day: Math.floor(now() / DAY) + days, calls });
  };
  await spend(160_000);
  return async () => {
    await spend(-160_000);
    await parapet.pass(MINUTE);
  };
}

async function change(parapet: InProcess, key: { account: string; id: string }, fields: object) {
  const { lastUpdateTime } = happened(parapet);
  await parapet.upstream.changeIncident(key, { ...fields, lastUpdateTime });
  await parapet.pass();
}

test.for(["severity:critical", "severity:critical -status:closed"])(
  "what a rule closed is contained by %s when it turns critical",
  async (q, { parapet, admin }) => {
    const pc = await laptop(parapet, admin);
    await makeRule(admin);
    const rule = await makeRule(admin, { ...containing, q });
    const key = await attack(parapet, "a", [pc], { summary: "Updater", threatScore: 2 });
    await parapet.pass();
    expect(await parapet.ids({ q: "closedBy:rule" })).toEqual(["a"]);

    await change(parapet, key, { threatScore: 10 });

    expect(await outcomesOf(admin, rule)).toEqual({ a: "done" });
  },
);

test("an incident that was opened before the poll saw it is matched on its summary too", async ({
  parapet,
  admin,
}) => {
  await parapet.pass();
  const rule = await makeRule(admin);
  const { services } = parapet;
  const key = await noise(parapet, "a");
  const record = await (await services.upstreams.of(key.account)).incidents.get(key.id);
  await storeDetail(services, key, record, services.now());
  await parapet.pass(0);
  expect(await parapet.ids({ q: "updater" })).toEqual([]);

  await parapet.pass();

  expect(await outcomesOf(admin, rule)).toEqual({ a: "done" });
});

test("a second close rule leaves an incident whose close still waits", async ({
  parapet,
  admin,
}) => {
  await parapet.pass();
  await makeRule(admin);
  await parapet.pass();
  const second = await makeRule(admin, { action: { ...closing, disposition: "benign" } });
  const letGo = await holdCloses(parapet);
  const key = await noise(parapet, "a");
  await parapet.pass();
  await change(parapet, key, { threatScore: 3 });
  await letGo();

  expect(await outcomesOf(admin, second)).toEqual({ a: "skipped otherRule" });
  expect(await parapet.ids({ q: "disposition:falsePositive" })).toEqual(["a"]);
});

test("a close that waits is dropped once a contain rule matches", async ({ parapet, admin }) => {
  await parapet.pass();
  const rule = await makeRule(admin);
  await makeRule(admin, containing);
  const letGo = await holdCloses(parapet);
  const key = await noise(parapet, "a");
  await parapet.pass();
  await change(parapet, key, { summary: "Updater with ransom note" });
  await letGo();

  expect(await outcomesOf(admin, rule)).toEqual({ a: "skipped" });
  expect(await writes(parapet)).toEqual([]);
});

test("a rule that is taken out of an account sends nothing more there, and shows nothing of it", async ({
  parapet,
  admin,
}) => {
  await parapet.connect(parapet.harbour);
  await parapet.pass();
  const rule = await makeRule(admin);
  const letGo = await holdCloses(parapet);
  await noise(parapet, "a");
  await parapet.pass();
  const accounts = [parapet.harbour.accountId];
  await edit(admin, rule, { accounts });
  await letGo();

  expect(await writes(parapet)).toEqual([]);
  const ofHarbour = { ...admin, actor: { ...admin.actor, scope: accounts } };
  expect(await oneRule(ofHarbour, rule.id)).toMatchObject({
    hitsByDay: Array.from({ length: 30 }, () => 0),
    lastHitAt: null,
    lastError: null,
  });
});

test("a containment loses its right to be sent with the consent, or when its rule does something else", async ({
  parapet,
  admin,
}) => {
  const pc = await laptop(parapet, admin);
  const rule = await makeRule(admin, containing);
  await attack(parapet, "a", [pc]);
  await parapet.pass();
  const operation = await receipt(admin, (await hitsOf(admin, rule))[0]!.operation!);
  const refusal = () => requesterRefusal(admin.db, operation);
  expect(await refusal()).toBeNull();

  await editProfile(admin, pc.account, { autoContain: false });
  expect(await refusal()).toBe("The account no longer agrees to automatic containment.");
  await edit(admin, rule, { action: closing });
  expect(await refusal()).toBe("Its rule was changed, and no longer does this here.");
});

test("a hit does not say that an offline device is isolated", async ({ parapet, admin }) => {
  const pc = await laptop(parapet, admin, true);
  const rule = await makeRule(admin, containing);
  await attack(parapet, "a", [pc]);
  await settle(parapet);

  expect(await hitsOf(admin, rule)).toMatchObject([
    { reason: "Sent. The device is offline, and will act when it next connects." },
  ]);
});

test("an isolation that the vendor does not carry out fails aloud", async ({ parapet, admin }) => {
  const pc = await laptop(parapet, admin);
  const rule = await makeRule(admin, containing);
  await parapet.upstream.setQuirks({ unprocessedDevices: [pc.id] });
  await attack(parapet, "a", [pc]);
  await settle(parapet);

  expect(await outcomesOf(admin, rule)).toEqual({ a: "failed" });
  expect(await toldTo(parapet)).toContain("A containment by a rule did not fully succeed");
});

test("the 500th rule runs, and one more is refused", async ({ parapet, admin }) => {
  await parapet.pass();
  const settings = await makeRule(admin, { q: "other" });
  await withRulesLocked(admin, async ({ db, actor, now }) => {
    for (let count = 2; count < 500; count += 1)
      await saveRule(
        db,
        { id: `rule-${count}`, owner: actor.email, settings },
        { by: personActor(actor.email), time: now() - 1 },
      );
  });
  const last = await makeRule(admin);
  await expect(makeRule(admin)).rejects.toThrow("at most 500 rules");
  await noise(parapet, "a");
  await parapet.pass();

  expect(await outcomesOf(admin, last)).toEqual({ a: "done" });
});

test("a search that the database cannot run holds up no other rule, and is reported", async ({
  parapet,
  admin,
}) => {
  await parapet.pass();
  const hosts = Array.from({ length: 400 }, (_, index) => index).join(",");
  await editProfile(admin, parapet.north.accountId, { protectedDevices: `host:${hosts}` });
  const q = "protected:true ".repeat(99);
  const broken = await makeRule(admin, { name: "Too large", q, mode: "observe" });
  const rule = await makeRule(admin);
  await noise(parapet, "a");
  await parapet.pass();

  expect(await outcomesOf(admin, rule)).toEqual({ a: "done" });
  expect((await oneRule(admin, broken.id)).lastError).toContain("could not run its search");
  expect(await toldTo(parapet)).toContain("Rule “Too large” passed over incidents");
});

test("every one of an incident's 3,000 unknown endpoints is found", async ({ parapet, admin }) => {
  const { account, id } = await laptop(parapet, admin);
  const endpoints = Array.from({ length: 3_000 }, (_, index) => [
    `stranger-${index}`,
    { type: "endpoint", name: `PC-${index}` },
  ]);
  await noise(parapet, "a", { entities: Object.fromEntries(endpoints) });
  await parapet.pass();

  const { db, now } = parapet.services;
  const devices = (await devicesOfIncidents(db, account, ["a"], now())).get("a");

  expect(devices).toHaveLength(3_000);
  expect(devices?.filter(({ byName }) => byName)).toMatchObject([{ id }]);
});
