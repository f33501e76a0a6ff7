import { expect } from "vitest";
import { test } from "@/testing/in-process";
import { critical } from "@/testing/notifications";
import { makeCase } from "./membership";
import { trafficOf } from "./traffic";

test("a connection has a direction only where its record gives one", async ({
  parapet,
  upstream,
}) => {
  const add = async (threatDetails: object) => {
    const fields = { threatScore: 2, entities: {}, occurrences: 48, threatDetails };
    return (await upstream.addIncident(critical(parapet, "Connection", fields))).id;
  };
  const [outbound, inbound, ...others] = [
    await add({ dstAddr: "203.0.113.57" }),
    await add({ source_ip: "2001:DB8:0::7", sourceName: "198.51.100.1" }),
    await add({ remoteAddress: "198.51.100.2" }),
    await add({ srcAddr: "198.51.100.3", dstAddr: "198.51.100.3" }),
  ];
  await add({ dstAddr: "198.51.100.4" });
  await parapet.pass();
  const made = await makeCase(parapet.as(), parapet.north.accountId, {
    incidents: [outbound, inbound, ...others],
  });

  const items = await trafficOf(parapet.services.db, made);
  expect(items.toSorted((one, other) => one.end.localeCompare(other.end))).toEqual([
    { incident: outbound, address: "203.0.113.57", end: "destination", occurrences: 48 },
    { incident: inbound, address: "2001:db8::7", end: "source", occurrences: 48 },
  ]);
});
