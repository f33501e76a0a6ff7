import { expect } from "vitest";
import { openIncidentTimes } from "@/lib/db/incidents/device-incidents";
import { incidentEntries } from "@/lib/db/investigation/device-timeline";
import { mirroredIncident } from "@/lib/server/incidents/detail";
import { activityOf } from "@/lib/server/mfa/activity";
import { warningsAbout } from "@/lib/server/mfa/grant-warnings";
import { deviceOf, hostsMatching } from "@/testing/devices";
import { test } from "@/testing/in-process";
import { md5 } from "@/testing/operations";
import { contextOfIncident } from "./incident-context";

const endpoint = (name: string) => ({ type: "endpoint", name });

test("an incident is on the device whose id it has, and by name only where no id or domain says otherwise", async ({
  parapet,
  upstream,
}) => {
  const north = await upstream.addDevice({ host_name: "FILES01", domain: "north.example" });
  const south = await upstream.addDevice({ host_name: "FILES01", domain: "south.example" });
  const renamed = await upstream.addDevice({ host_name: "ARCHIVE01" });
  const laptop = await upstream.addDevice({ host_name: "LT-1" });
  const add = (summary: string, entities: object, threatDetails = {}) =>
    upstream.addIncident({ summary, entities, threatDetails });
  await add("by id", { [north.id]: endpoint("FILES01") });
  await add("mixed", { [north.id]: endpoint("FILES01"), unknown: endpoint("LT-1") });
  await add("before renaming", { [renamed.id]: endpoint("LT-1") }, { md5 });
  await add("by name", { unknown: endpoint("FILES01") });
  const qualified = await add("by domain", { unknown: endpoint("files01.south.example") });
  await add("by short domain", { unknown: endpoint("files01.north") });
  await parapet.pass();

  for (const [key, expected] of [
    [north, ["by id", "by name", "by short domain", "mixed"]],
    [south, ["by domain", "by name"]],
    [laptop, ["mixed"]],
    [renamed, ["before renaming"]],
  ] as const) {
    const { db } = parapet.services;
    const device = await deviceOf(parapet, key);
    const { items } = await parapet.list({ q: `onDevice:${key.id}`, sort: "summary" });
    expect(items.map(({ summary }) => summary)).toEqual(expected);
    const timeline = await incidentEntries(db, device, { before: undefined, limit: 10 });
    expect(timeline.map(({ entry }) => entry.id).sort()).toEqual(items.map(({ id }) => id).sort());
    const times = await openIncidentTimes(db, key.account, [device]);
    expect(times.get(key.id)).toHaveLength(expected.length);
  }
  expect(await hostsMatching(parapet, `indicator:${md5}`)).toEqual(["ARCHIVE01"]);
  expect((await mirroredIncident(parapet.as(), qualified)).entities).toMatchObject([
    { device: { id: south.id, match: "name" } },
  ]);
});

test("users of one name in two domains are two people, and a name with no domain may be either", async ({
  parapet,
  upstream,
}) => {
  await upstream.addDevice({ host_name: "N", logged_on_users_list: ["NORTH\\jlee"] });
  await upstream.addDevice({ host_name: "S", logged_on_users_list: ["SOUTH\\jlee"] });
  const add = (user: string, threatScore: number, threatDetails = {}) =>
    upstream.addIncident({ user, threatScore, threatDetails });
  const { account } = await add("NORTH\\jlee", 9, { userName: "jlee" });
  await add("jlee", 2);
  const both = await add("jlee@south.local", 2, { userName: "WEST\\jlee" });
  await parapet.pass();
  const warnings = async (username: string, email: string | null) =>
    (await warningsAbout(parapet.services, { account, username, email })).map(({ text }) => text);

  const southern = ["The user or their devices have 2 open incidents."];
  expect(await warnings("jlee", "jlee@south.example")).toEqual(southern);
  expect(await warnings("jlee@south.example", null)).toEqual(southern);
  for (const email of ["jlee@north.example", "jo.lee@south.example", null])
    expect(await warnings("jlee", email)).toContainEqual(expect.stringContaining("1 open high"));
  expect(
    await activityOf(parapet.as(), account, { username: "jlee", email: "jlee@south.example" }),
  ).toMatchObject({
    devices: [{ hostName: "S" }],
    namesakes: "The devices of this name in another domain (NORTH\\jlee) are left out.",
  });
  expect((await contextOfIncident(parapet.as(), both)).users).toMatchObject([
    { name: "jlee@south.local", otherIncidents: { total: 1, items: [{ user: "jlee" }] } },
    { name: "WEST\\jlee", otherIncidents: { total: 1, items: [{ user: "jlee" }] } },
  ]);
});
