import { expect } from "vitest";
import {
  containmentSplit,
  type ContainmentOffer,
  type ReviewedChoice,
} from "@/lib/model/containment/containment";
import { receipt } from "@/lib/server/core/operations/request";
import { contain, infected } from "@/testing/containment";
import { postureTest as test } from "@/testing/in-process";
import { later, md5, writes } from "@/testing/operations";
import { offerContainment } from "./offer";

const malware = 1;
const ties = ({ devices }: ContainmentOffer) =>
  Object.fromEntries(devices.map(({ hostName, tie }) => [hostName, tie]));

test("widening finds the devices of other incidents and events, and names hosts that it cannot", async ({
  parapet,
  upstream,
}) => {
  const add = (host_name: string) => upstream.addDevice({ host_name });
  const [own, both, quiet, clean] = [
    await add("OWN"),
    await add("BOTH"),
    await add("QUIET"),
    await add("CLEAN"),
  ];
  for (const name of ["NAMESAKE", "TWIN", "TWIN"]) await add(name);
  const incident = await upstream.addIncident(infected(own.id, "OWN"));
  await upstream.addIncidents(2, infected(both.id, "BOTH"));
  for (const name of ["NAMESAKE", "TWIN", "GONE"])
    await upstream.addIncident(infected(`entity-${name}`, name));
  await upstream.addEvent(both, malware, { hash: md5 });
  await upstream.addEvent(quiet, malware, { hash: md5.toUpperCase() });
  await upstream.addEvent(clean, malware, { hash: "0".repeat(32) });
  await parapet.pass();

  const offer = await offerContainment(parapet.as(), incident);

  expect(ties(offer)).toEqual({
    OWN: { own: true, match: "id", incidents: 0, events: 0 },
    BOTH: { own: false, match: "id", incidents: 2, events: 1 },
    QUIET: { own: false, match: "id", incidents: 0, events: 1 },
    NAMESAKE: { own: false, match: "name", incidents: 1, events: 0 },
  });
  expect(offer.unmatched.map(({ name }) => name).sort()).toEqual(["GONE", "TWIN"]);
  expect(offer).toMatchObject({ hashes: [md5], hashesIncomplete: [] });
});

test("events that could not be read are not taken for a hash that is nowhere else", async ({
  parapet,
  upstream,
}) => {
  const incident = await upstream.addIncident(infected("entity-7", "UNLISTED"));
  await upstream.setFault("error", { path: "/securityevents/", status: 403 });
  await parapet.pass();

  expect(await offerContainment(parapet.as(), incident)).toMatchObject({
    devices: [],
    unmatched: [{ name: "UNLISTED", own: true }],
    hashesIncomplete: [{ account: incident.account, reason: expect.stringContaining("403") }],
  });
});

test("a containment widens into the person's other accounts, and no further", async ({
  parapet,
  upstream,
}) => {
  await parapet.connect(parapet.harbour);
  const account = parapet.harbour.accountId;
  const here = await upstream.addDevice({ host_name: "HERE", type: 2 });
  const there = await upstream.addDevice({ host_name: "THERE", type: 2, account });
  const incident = await upstream.addIncident(infected(here.id, "HERE"));
  await upstream.addIncident(infected(there.id, "THERE", { account }));
  await upstream.addIncident(infected("entity-7", "UNLISTED", { account }));
  await upstream.addEvent(there, malware, { hash: md5 });
  await parapet.pass();
  const limited = parapet.as({ scope: [here.account] });
  const request = { devices: [here, there] };

  expect(await offerContainment(limited, incident)).toMatchObject({
    devices: [here],
    unmatched: [],
  });
  await expect(contain(limited, incident, request)).rejects.toMatchObject({
    body: { status: 404 },
  });

  const operation = await contain(parapet.as(), incident, request);
  await parapet.pass();

  expect((await later(parapet, operation)).counts.confirmed).toBe(4);
  expect(await upstream.scans(account)).toHaveLength(1);
  await expect(receipt(limited, operation.id)).rejects.toMatchObject({ body: { status: 404 } });
});

test("an inventory that could not be read is given as the reason for having no device", async ({
  parapet,
  upstream,
}) => {
  const { id } = await upstream.addDevice();
  const incident = await upstream.addIncident({
    entities: { [id]: { type: "endpoint" } },
    threatDetails: {},
    threatMetadata: [],
  });
  await upstream.setQuirks({ noEndpointLicence: true });
  await parapet.pass();

  expect(await offerContainment(parapet.as(), incident)).toMatchObject({
    devices: [],
    hashes: [],
    incomplete: [{ reason: expect.stringContaining("403") }],
  });
});

test("a service that is switched off is no reason to warn", async ({ parapet, upstream }) => {
  await parapet.connect(parapet.harbour);
  const incident = await upstream.addIncident(infected("entity-7", "UNLISTED"));
  await parapet.pass();
  await parapet.services.db.updateTable("accounts").set({ endpoint: 0 }).execute();

  expect(await offerContainment(parapet.as(), incident)).toMatchObject({
    hashes: [md5],
    incomplete: [],
    hashesIncomplete: [],
  });
});

test("the source of an inbound connection can be blocked, and no address of the customer's", async ({
  parapet,
  upstream,
}) => {
  const add = (srcAddr: string, dstAddr: string) =>
    upstream.addIncident({
      entities: { pc: { type: "endpoint" } },
      threatDetails: { srcAddr, dstAddr },
    });
  const inbound = await add("198.51.100.23", "10.0.0.5");
  const others = [
    await add("10.0.0.5", "198.51.100.23"),
    await add("10.0.0.6", "10.0.0.5"),
    await add("203.0.113.5", "198.51.100.23"),
  ];
  await parapet.pass();
  const block = { command: "blockAddress", parameters: { address: "198.51.100.23" } };

  expect((await offerContainment(parapet.as(), inbound)).actions).toMatchObject([{ plan: block }]);
  for (const other of others)
    expect((await offerContainment(parapet.as(), other)).actions).toEqual([]);

  const operation = await contain(parapet.as(), inbound, { actions: [block] });
  expect((await later(parapet, operation)).counts.confirmed).toBe(1);
  expect(await writes(parapet)).toHaveLength(1);
});

test("a split holds back only what needs an admin, and never cuts isolations down to the limit", async ({
  parapet,
  upstream,
}) => {
  const server = await upstream.addDevice({ host_name: "SERVER", type: 3 });
  const laptop = await upstream.addDevice({ host_name: "LAPTOP", type: 2 });
  const incident = await upstream.addIncident(infected(server.id, "SERVER"));
  await upstream.addIncident(infected(laptop.id, "LAPTOP"));
  await parapet.pass();
  const { devices, actions } = await offerContainment(parapet.as(), incident);
  const names = (part: ReviewedChoice) => [
    ...part.devices.map(({ hostName }) => hostName),
    ...part.actions.map(({ plan }) => plan.command),
  ];
  function split(change: Partial<ReviewedChoice>, twoPersonRule = false) {
    const choice = { account: incident.account, devices, actions, scan: null, ...change };
    const parts = containmentSplit({ permissions: [], twoPersonRule }, choice);
    return parts && [names(parts.atOnce), names(parts.waiting)];
  }
  const laptops = devices.filter(({ type }) => type === "laptop");
  const many = Array.from({ length: 26 }, (_, index) => ({ ...laptops[0]!, id: `pc-${index}` }));

  expect(split({})).toEqual([["LAPTOP", "blockProcess", "deleteFile"], ["SERVER"]]);
  expect(split({}, true)).toEqual([["LAPTOP"], ["SERVER", "blockProcess", "deleteFile"]]);
  expect(split({ devices: laptops, actions: [] })).toBeNull();
  expect(split({ devices: many, actions: [] })).toBeNull();
});
