import { expect, onTestFinished, test as plainTest } from "vitest";
import { updatePerson } from "@/lib/db/people/people";
import { DAY, MINUTE, toIso } from "@/lib/model/time/time";
import { activityFeed } from "@/lib/server/activity/feed";
import { servedAudit } from "@/lib/server/audit/list";
import { setDisabled } from "@/lib/server/auth/people";
import { audited } from "@/lib/server/core/audit/audited";
import { servedOperations } from "@/lib/server/core/operations/list";
import { findMirrored } from "@/lib/server/incidents/detail";
import { startWatching } from "@/lib/server/notifications/watcher";
import { dropWebhook } from "@/lib/server/notifications/webhooks";
import { setSecurity } from "@/lib/server/people/security";
import { backupOf, emptyPlace, secret } from "@/testing/backup";
import { openInProcess } from "@/testing/in-process";
import { startMailServer } from "@/testing/mail-server";
import { hook, toldTo } from "@/testing/notifications";
import { approveOldest, enrolled } from "@/testing/people";
import {
  containing,
  edit,
  hitsOf,
  makeRule,
  noise,
  outcomesOf,
  test as base,
} from "@/testing/rules";
import { automationOf } from "./automation";
import { dropRule } from "./changes";
import { oneRule, servedRules } from "./reads";

const test = base.extend({ env: secret });

test("a rule that cannot work is refused with its cause", async ({ parapet, receiver, admin }) => {
  await parapet.connect(parapet.harbour);
  await enrolled(parapet, "viewer", "viewer");
  const narrow = await hook(parapet, receiver, { accounts: [parapet.north.accountId] });
  const refusals: [object, RegExp][] = [
    [{ q: "sevrity:low" }, /^q: .*severity/],
    [{ q: " " }, /would match every incident/],
    [{ q: '""' }, /^q: /],
    [{ q: "account:nowhere" }, /^q: no account that you may reach matches/],
    [{ accounts: ["ACC-0"] }, /There is no account "ACC-0"/],
    [
      { action: { kind: "assign", assignee: "nobody@corp.example" } },
      /^action.assignee: nobody@corp.example is not someone/,
    ],
    [
      { action: { kind: "assign", assignee: "viewer@corp.example" } },
      /^action.assignee: viewer@corp.example is not someone/,
    ],
    [{ action: { kind: "notify", webhook: "none" } }, /^action.webhook: is not a destination/],
    [{ action: { kind: "notify", webhook: narrow.id } }, /does not get notices of Harbour/],
    [{ expiresAt: null }, /a close rule must end/],
    [{ expiresAt: "2020-01-01T00:00:00Z" }, /^expiresAt: is in the past/],
  ];

  for (const [input, cause] of refusals)
    await expect(async () => makeRule(admin, input)).rejects.toThrow(cause);

  expect((await parapet.page(servedRules(admin))).total).toBe(0);
});

test("of two people who edit one rule, the second is told, and a change is audited with before and after", async ({
  parapet,
  admin,
  analyst,
}) => {
  const rule = await makeRule(analyst);
  const subject = {
    event: "rule.changed",
    actor: { kind: "person", name: "admin" },
    via: "browser",
  } as const;

  await audited(admin, subject, (note) =>
    edit({ ...admin, note }, rule, { q: "printer", revision: rule.revision }),
  );

  await expect(edit(analyst, rule, { q: "scanner", revision: rule.revision })).rejects.toThrow(
    "has been changed since you saw it",
  );
  expect(await edit(analyst, rule, { mode: "off" })).toMatchObject({
    q: "printer",
    owner: "admin@corp.example",
  });
  expect((await parapet.page(servedAudit)).items).toMatchObject([
    { details: { before: { q: "updater" }, after: { q: "printer" } } },
  ]);
});

test("a rule stops where its owner loses an account, and everywhere when they are disabled, and says so", async ({
  parapet,
  admin,
  analyst,
}) => {
  await parapet.connect(parapet.harbour);
  await parapet.pass();
  const [north, harbour] = [parapet.north.accountId, parapet.harbour.accountId];
  const rule = await makeRule(analyst);
  await updatePerson(admin.db, analyst.actor.id, { scope: [north] });
  await noise(parapet, "kept");
  await noise(parapet, "lost", { account: harbour });
  await parapet.pass();

  expect(await oneRule(admin, rule.id)).toMatchObject({
    stopped: true,
    lastError: expect.stringContaining("no longer reaches Harbour"),
  });
  expect(await toldTo(parapet)).toEqual(["Rule “Printer noise” cannot run"]);
  expect(await toldTo(parapet, { ...analyst.actor, scope: [north] })).toEqual([
    "One of your rules cannot run",
  ]);

  await setDisabled(admin, analyst.actor.email, true);
  await noise(parapet, "disabled");
  await parapet.pass();

  expect(await outcomesOf(admin, rule)).toEqual({
    kept: "done",
    lost: "skipped",
    disabled: "skipped",
  });
  expect((await oneRule(admin, rule.id)).lastError).toBe(
    "Its owner, analyst@corp.example, has been disabled.",
  );
  expect(await edit(admin, rule, { mode: "on" })).toMatchObject({
    owner: "admin@corp.example",
    stopped: false,
  });
});

test("a rule stops when its owner is no longer an admin, or its destination is deleted", async ({
  parapet,
  receiver,
  admin,
}) => {
  const { id: webhook } = await hook(parapet, receiver);
  const rules = [
    await makeRule(admin, containing),
    await makeRule(admin, { action: { kind: "notify", webhook } }),
  ];

  await updatePerson(admin.db, admin.actor.id, { role: "responder" });
  await dropWebhook(admin, webhook);

  expect(
    await Promise.all(rules.map(async ({ id }) => (await oneRule(admin, id)).lastError)),
  ).toEqual([
    "Its owner, admin@corp.example, may no longer own such a rule.",
    "It cannot act, because the destination has been deleted.",
  ]);
});

test("someone limited to one account sees that a rule acted there, and none of its words", async ({
  parapet,
  upstream,
  receiver,
  admin,
}) => {
  await parapet.connect(parapet.harbour);
  await parapet.pass();
  const north = parapet.north.accountId;
  const limited = { ...admin, actor: { ...admin.actor, scope: [north] } };
  const words = { name: "As at Harbour", reason: "Harbour asked", q: "updater -harbour" };
  const rule = await makeRule(admin, words);
  await makeRule(admin, { ...words, accounts: [parapet.harbour.accountId] });
  await makeRule(admin, {
    ...words,
    action: { kind: "notify", webhook: (await hook(parapet, receiver)).id },
  });
  const key = await noise(parapet, "a");
  await parapet.pass();
  const own = await makeRule(limited, { name: "Ours" });

  const seen = [
    await findMirrored(limited, key),
    await parapet.page(servedOperations, {}, limited.actor),
    await parapet.page(servedAudit, {}, limited.actor),
    await parapet.page(servedRules(limited), { facets: "true" }, limited.actor),
    await activityFeed(limited, { limit: 500, format: "json" }),
    await upstream.commentsOf(key),
    receiver.received,
  ];

  expect(JSON.stringify(seen)).not.toMatch(/harbour/i);
  expect(seen.slice(1, 4)).toMatchObject([
    { items: [{ rule: { name: null } }] },
    { items: [{ actor: "rule" }] },
    { items: [{ name: "Ours" }] },
  ]);
  expect(own.accounts).toEqual([north]);
  await expect(hitsOf(limited, rule)).rejects.toThrow("There is no such rule");
  await expect(edit(limited, rule, { mode: "off" })).rejects.toThrow("There is no such rule");
  await dropRule(admin, rule.id);
  expect((await parapet.page(servedAudit)).items).toMatchObject([{ actor: "Rule: As at Harbour" }]);
  expect((await parapet.page(servedRules(admin), { q: "account:Northmill" })).total).toBe(2);
});

test("a restore keeps rules and their hits, and leaves them paused", async ({ parapet, admin }) => {
  await parapet.pass();
  const rule = await makeRule(admin);
  await noise(parapet, "a");
  await parapet.pass();
  const target = await emptyPlace(parapet);

  await target.restore(await backupOf(parapet));

  const restored = { ...admin, ...(await target.open()) };
  expect(await automationOf(restored)).toMatchObject({ paused: true, pausedBy: null });
  expect(await outcomesOf(restored, rule)).toEqual({ a: "done" });
});

test("a restored copy does not repeat a warning that fell due since the backup, and gives the next", async ({
  parapet,
  analyst,
}) => {
  await makeRule(analyst, { expiresAt: toIso(parapet.services.now() + 8 * DAY) });
  await parapet.pass();
  const file = await backupOf(parapet);
  parapet.advance(2 * DAY);
  const target = await emptyPlace(parapet);
  await target.restore(file);
  const { db, jobs } = await target.open();

  await jobs.drain();
  parapet.advance(7 * DAY);
  await jobs.drain();

  const warnings = db.selectFrom("notices").select("title").where("event", "=", "ruleStopped");
  expect(await warnings.execute()).toEqual([{ title: "Rule “Printer noise” has ended" }]);
});

plainTest(
  "an owner is told a week before a rule ends, once, and it then closes nothing",
  async () => {
    const smtp = await startMailServer();
    onTestFinished(smtp.close);
    const parapet = await openInProcess(smtp.env);
    onTestFinished(parapet.close);
    await parapet.connect();
    await startWatching(parapet.services);
    const analyst = await enrolled(parapet, "analyst", "analyst");
    const rule = await makeRule(analyst, {
      expiresAt: toIso(parapet.services.now() + 7 * DAY + 5 * MINUTE),
    });
    await parapet.pass();
    expect(await toldTo(parapet, analyst.actor)).toEqual([]);

    await parapet.pass(5 * MINUTE);
    await parapet.pass(MINUTE);
    expect(await toldTo(parapet, analyst.actor)).toEqual([
      "Rule “Printer noise” ends within a week",
    ]);
    expect(smtp.received()).toMatchObject([{ recipients: ["analyst@corp.example"] }]);

    parapet.advance(7 * DAY);
    await noise(parapet, "a");
    await parapet.pass();
    expect(await hitsOf(analyst, rule)).toEqual([]);
    await expect(edit(analyst, rule, { mode: "on" })).rejects.toThrow("Give the rule a new end");
  },
);

test("a request for a new rule that is repeated adds one rule", async ({ admin, analyst }) => {
  const [first, again] = await Promise.all([1, 2].map(() => makeRule(analyst, {}, "click")));
  await makeRule(admin, {}, "click");

  expect(again?.id).toBe(first?.id);
  expect(await admin.db.selectFrom("rules").select("id").execute()).toHaveLength(2);
});

test("under the two-person rule, a contain rule that is on gets a new owner only with a second admin", async ({
  parapet,
  admin,
}) => {
  const second = await enrolled(parapet, "second", "admin");
  const rule = await makeRule(admin, containing);
  await setSecurity(admin, { twoPersonRule: true });

  expect(await edit(second, rule, { mode: "on" })).toMatchObject({
    owner: "admin@corp.example",
    pendingChange: { to: { mode: "on" } },
  });
  await approveOldest(admin);
  expect((await oneRule(admin, rule.id)).owner).toBe("second@corp.example");
});
