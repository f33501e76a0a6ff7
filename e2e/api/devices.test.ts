import { parse } from "csv-parse/sync";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { apiClient } from "@/testing/api-client";
import { startConsole, type RunningConsole } from "@/testing/console";
import { writes } from "@/testing/operations";
import { workbook } from "@/testing/workbook";

let parapet: RunningConsole;
let api: ReturnType<typeof apiClient>;
let devices: { account: string; id: string; hostName: string }[];

beforeAll(async () => {
  parapet = await startConsole({
    // The vendor gives 3,000 to a page.
    before: async (upstream) => (devices = await upstream.addDevices(3_100)),
  });
  api = apiClient(parapet, parapet.tokens.admin);
  await vi.waitUntil(async () => (await api("/devices?limit=1")).json.incomplete.length === 0, {
    timeout: 170_000,
    interval: 500,
  });
}, 180_000);
afterAll(() => parapet.stop());

const slowly = { timeout: 80_000, interval: 500 };
const receipt = async (id: string) => (await api(`/operations/${id}?targetLimit=0`)).json;
const idsOf = (records: { id: string }[]) => records.map(({ id }) => id).sort();

test("3,100 devices are all listed and exported", async () => {
  const listed = [];
  for (let cursor = ""; cursor !== null;) {
    const { json } = await api(`/devices?limit=500&cursor=${cursor}`);
    listed.push(...json.items);
    cursor = json.nextCursor;
  }

  expect(idsOf(listed)).toEqual(idsOf(devices));
  expect(
    idsOf(parse((await api("/devices?format=csv")).bytes, { bom: true, columns: true })),
  ).toEqual(idsOf(devices));
});

test("a list of 1,000 hosts with strangers and duplicates isolates exactly the right ones", async () => {
  const wanted = devices.slice(0, 800);
  const strangers = Array.from({ length: 100 }, (_, n) => `BULK-${n}X`);
  const lines = [
    ...wanted.map(({ hostName }) => hostName),
    ...strangers,
    ...wanted.slice(0, 100).map(({ hostName }) => `${hostName.toLowerCase()}$`),
  ];

  const { json: found } = await api("/devices/match", { body: lines.join("\r\n") });
  expect(found).toMatchObject({ ambiguous: [], unmatched: strangers, incomplete: [] });
  const { json } = await api("/operations", {
    body: { kind: "isolate", targets: found.matched, reason: "From the ticket" },
  });

  await expect
    .poll(() => receipt(json.id), slowly)
    .toMatchObject({ state: "finished", counts: { confirmed: 800 } });
  const isolated = (await parapet.upstream.devices()).filter(
    ({ isolationState }) => isolationState !== 0,
  );
  expect(idsOf(isolated)).toEqual(idsOf(wanted));
});

test("a workbook is taken as it is, and a file past 5 MB is not", async () => {
  const body = workbook({
    Hosts: [
      ["Computer", "Next to"],
      ["BULK-7", "BULK-8"],
    ],
  });

  expect((await api("/devices/match", { body })).json.matched).toMatchObject([
    { input: "BULK-7", id: devices[6]?.id },
  ]);
  expect((await api("/devices/match", { body: "x".repeat(5_300_000) })).json).toMatchObject({
    status: 413,
    detail: "The body is past the limit of 5 MB.",
  });
});

test(
  "kill -9 during a bulk reboot loses no record and reboots nothing twice",
  { timeout: 180_000 },
  async () => {
    const { upstream } = parapet;
    const targets = devices.slice(0, 3_000);
    await upstream.clearCalls();
    await upstream.setFault("hang", { path: "devices/action", after: 1, times: 2 });
    await upstream.setFault("hangAfterEffect", { path: "devices/action", after: 1 });
    const { json } = await api("/operations", {
      body: { kind: "reboot", targets, reason: "Patch day", options: { delayMinutes: 60 } },
    });
    const hanging = async () => (await writes(parapet)).filter(({ status }) => status === null);
    await expect.poll(hanging, slowly).toHaveLength(8);

    await parapet.crash(() => upstream.clearFaults());

    // The two calls that never took effect stay unknown, and every other device shows its reboot.
    await expect
      .poll(() => receipt(json.id), slowly)
      .toMatchObject({
        state: "finished",
        targetCount: 3_000,
        counts: { confirmed: 2_500, unknown: 500 },
      });
    const reboots = (await upstream.devices()).map((device) => device.reboots).filter(Boolean);
    expect(reboots).toEqual(Array(2_500).fill(1));
  },
);

test("the end of an isolation survives a restart", async () => {
  const { account, id } = devices[3_050]!;
  const stateOf = async () =>
    (await api(`/accounts/${account}/devices/${id}?live=false`)).json.isolation;
  const body = {
    kind: "isolate",
    targets: [{ account, id }],
    reason: "Briefly",
    onExpiry: "release",
    until: new Date(Date.now() + 8_000).toISOString(),
  };
  const { json } = await api("/operations", { body });
  await expect.poll(() => receipt(json.id), slowly).toMatchObject({ counts: { confirmed: 1 } });

  await parapet.crash();

  await expect.poll(stateOf, slowly).toBe("none");
});
