import { expect } from "vitest";
import { Workers } from "@/lib/threads/workers";
import { test } from "@/testing/in-process";
import { workbook } from "@/testing/workbook";
import { servedDevices } from "./lists";
import { matchAgainstFleet } from "./match";

test("a host list is read on another thread, which a refusal, a hang-up and the time limit leave usable", async ({
  parapet,
}) => {
  await parapet.upstream.addDevice();
  await parapet.pass();
  const [device] = (await parapet.page(servedDevices, { limit: 1 })).items;
  const book = workbook({ Hosts: [["Host"], [device!.id], ["gone"]] });
  const match = (bytes: Uint8Array, context = {}) =>
    matchAgainstFleet({ ...parapet.as(), ...context }, bytes, {});
  const hurried = new Workers(1);

  await expect(match(Buffer.from(" "))).rejects.toMatchObject({
    name: "Problem",
    body: { status: 400, detail: "body: names no host" },
  });
  await expect(match(book, { signal: AbortSignal.abort() })).rejects.toThrow("hung up");
  await expect(match(book, { workers: hurried })).rejects.toMatchObject({ body: { status: 422 } });
  await hurried.close();

  expect(await match(book)).toMatchObject({ matched: [{ id: device!.id }], unmatched: ["gone"] });
});
