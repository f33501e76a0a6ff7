import { expect } from "vitest";
import { addressesOf } from "@/lib/upstream/addresses";
import { callRequest } from "@/lib/upstream/requests";
import { test } from "@/testing/in-process";
import { collect } from "./paging";

test("every call says that it sends and accepts JSON, as the specification asks", ({ parapet }) => {
  const connection = { ...parapet.north, url: parapet.upstreamUrl };
  const call = { service: "endpoint", method: "GET", path: ["devices"] } as const;

  expect(callRequest(connection, addressesOf(connection), call, "token").headers).toMatchObject({
    Accept: "application/json",
    "Content-Type": "application/json",
  });
});

test("a page size that is refused is replaced by a smaller one, which is kept", async ({
  parapet,
  upstream,
}) => {
  await upstream.addDevice();
  await upstream.setQuirks({ refuseTopAbove: 500 });
  const { endpoint } = await parapet.services.upstreams.of(parapet.north.accountId);
  await upstream.clearCalls();

  expect((await collect(endpoint.devices)).records).toHaveLength(1);
  await collect(endpoint.devices);
  const sizes = (await upstream.calls()).flatMap(({ query }) => query.$top ?? []);
  expect(sizes).toEqual(["3000", "1000", "100", "100"]);
});

test.for([false, true])(
  "the devices that a configuration call left out are known (as text: %s)",
  async (leftOutAsText, { parapet, upstream }) => {
    await upstream.setQuirks({ leftOutAsText });
    const ids = [(await upstream.addDevice()).id, "Gone-1", "gone-2"];
    const configuration = (await upstream.configurations()).find(({ type }) => type === 2);
    const { endpoint } = await parapet.services.upstreams.of(parapet.north.accountId);

    const processed = await endpoint.assignConfiguration(ids, configuration!.id);

    expect(ids.map(processed)).toEqual([true, false, false]);
  },
);

test("a disinfection has no details, and is read from the list", async ({ parapet, upstream }) => {
  const { id } = await upstream.addTask({ type: 2, name: "Clean up" });
  const { tasks } = await parapet.services.upstreams.of(parapet.north.accountId);

  expect(await tasks.details({ type: "disinfection", id })).toMatchObject({ name: "Clean up" });
  await expect(tasks.details({ type: "disinfection", id: "other" })).rejects.toThrow("404");
});
