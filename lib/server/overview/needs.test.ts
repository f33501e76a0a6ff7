import { expect } from "vitest";
import type { Needs } from "@/lib/model/overview/needs";
import { DAY, HOUR, MINUTE, toIso } from "@/lib/model/time/time";
import { changeCase } from "@/lib/server/cases/changes";
import { caseDetailOf } from "@/lib/server/cases/detail";
import { changeIncident } from "@/lib/server/incidents/triage";
import { onDevices } from "@/testing/devices";
import { md5 } from "@/testing/operations";
import { attack, noise, test as base } from "@/testing/rules";
import { typed, watch } from "@/testing/watchlists";
import { needsOf } from "./needs";

const test = base.extend<{ posture: boolean }>({ posture: true });

const kindsOf = ({ items }: Needs) => items.map(({ kind }) => kind);

test("what needs someone is most urgent first, and an approval only for those who can give it", async ({
  parapet,
  upstream,
  admin,
  analyst,
}) => {
  const pc = await upstream.addDevice({ host_name: "PC" });
  const server = await upstream.addDevice({ host_name: "SRV", type: 3 });
  await parapet.pass();
  await watch(analyst, typed(`hash ${md5}`));
  for (const id of ["one", "two"]) await attack(parapet, id, [pc]);
  await noise(parapet, "alone", { summary: "Lone logon", threatScore: 8 });
  await noise(parapet, "listed", { threatDetails: { md5 } });
  const until = toIso(parapet.services.now() + HOUR);
  await onDevices(analyst, "isolate", [pc], { until, onExpiry: "remind" });
  await onDevices(analyst, "isolate", [server]);
  await parapet.pass();
  await parapet.pass(MINUTE);
  await parapet.pass(2 * HOUR);

  const needs = await needsOf(admin);
  expect(needs.items).toMatchObject([
    { kind: "case", detail: "2 incidents · 1 of 1 device isolated" },
    { kind: "approval", title: "Isolate 1 device", detail: "Asked by analyst@corp.example" },
    { kind: "incident", title: "Lone logon" },
    { kind: "isolation", title: "PC is still isolated", since: until },
    { kind: "watchlist", title: "An indicator from “Loader” was seen" },
  ]);
  expect(needs.lists.map(({ label, total }) => `${label} ${total}`)).toEqual([
    "Open cases 1",
    "Waiting for approval 1",
    "Overdue incidents in no case 1",
    "Overdue isolations 1",
  ]);
  expect(kindsOf(await needsOf(analyst))).not.toContain("approval");
  const promoted = parapet.as({ email: analyst.actor.email, role: "admin" });
  expect(kindsOf(await needsOf(promoted))).not.toContain("approval");

  await parapet.connect(parapet.harbour);
  await parapet.pass();
  const elsewhere = parapet.as({ role: "admin", scope: [parapet.harbour.accountId] });
  expect(await needsOf(elsewhere)).toMatchObject({ items: [], lists: [], incomplete: [] });
});

test("a critical incident in no case needs someone at once, and is listed once when it is overdue too", async ({
  parapet,
  analyst,
}) => {
  await parapet.pass();
  await noise(parapet, "alone", { summary: "Lone wiper", threatScore: 10 });
  await parapet.pass();
  expect(await needsOf(analyst)).toMatchObject({
    items: [{ kind: "incident", title: "Lone wiper" }],
    lists: [{ label: "Critical incidents in no case", total: 1 }],
  });

  await parapet.pass(2 * HOUR);
  expect(await needsOf(analyst)).toMatchObject({
    items: [{ title: "Lone wiper" }],
    lists: [{ total: 1 }, { label: "Overdue incidents in no case", total: 1 }],
  });
});

test("a closed case needs someone for as long as the vendor has not closed its incidents", async ({
  parapet,
  upstream,
  analyst,
}) => {
  const pc = await upstream.addDevice();
  await parapet.pass();
  for (const id of ["one", "two"]) await attack(parapet, id, [pc]);
  await parapet.pass();
  const key = { account: pc.account, id: "1" };
  const { revision } = await caseDetailOf(analyst, key);
  await changeCase(analyst, key, { status: "closed", disposition: "truePositive", revision });
  expect(await needsOf(analyst)).toMatchObject({
    items: [{ kind: "case", detail: "Closed, but 2 incidents are still open" }],
    lists: [{ label: "Closed cases with open incidents", total: 1 }],
  });

  await parapet.pass();
  expect(await needsOf(analyst)).toMatchObject({ items: [], lists: [] });
});

test("a watchlist is named only to those who reach all its accounts, until its hit is closed or old", async ({
  parapet,
  upstream,
  analyst,
}) => {
  const account = parapet.north.accountId;
  const pc = await upstream.addDevice();
  await parapet.pass();
  await watch(analyst, typed(`hash ${md5}`));
  await noise(parapet, "listed", { threatDetails: { md5 } });
  await parapet.pass();

  const limited = await needsOf(parapet.as({ scope: [account] }));
  expect(limited.items).toMatchObject([
    { title: "An indicator from a watchlist was seen", path: `/incidents/${account}/listed` },
  ]);
  expect(JSON.stringify(limited)).not.toMatch(new RegExp(`Loader|${md5}`));

  const closing = { status: "closed", disposition: "falsePositive" } as const;
  await changeIncident(analyst, { account, id: "listed" }, closing);
  expect(kindsOf(await needsOf(analyst))).toEqual([]);

  await upstream.addEvent(pc, 1, { hash: md5 });
  await parapet.pass(15 * MINUTE);
  expect((await needsOf(analyst)).items).toMatchObject([{ detail: `${md5}, in an event` }]);
  parapet.advance(3 * DAY + MINUTE);
  expect(kindsOf(await needsOf(analyst))).not.toContain("watchlist");
});

test("a first sync is progress, and one that fails or falls silent needs someone", async ({
  parapet,
  upstream,
  analyst,
}) => {
  const first = await needsOf(analyst);
  expect(first).toMatchObject({ items: [], asOf: null });
  expect(first.incomplete.map(({ firstRead }) => firstRead)).toEqual([true, true, true]);

  await parapet.pass();
  expect(await needsOf(analyst)).toMatchObject({ items: [], incomplete: [] });

  await upstream.setFault("error", { path: "incidents", status: 500 });
  await parapet.pass();
  const failing = await needsOf(analyst);
  expect(failing.items).toMatchObject([
    { title: "The sync of incidents has stopped", path: "/settings/status" },
  ]);
  expect(failing.incomplete).not.toEqual([]);
  expect((await needsOf(parapet.as({ role: "viewer" }))).items[0]?.path).toBe("/incidents");

  parapet.advance(DAY);
  expect(kindsOf(await needsOf(analyst))).toEqual(["sync", "sync", "sync"]);
});
