import { expect, vi } from "vitest";
import { requestCaseContainment } from "@/lib/api/containment";
import { saveProfile } from "@/lib/db/accounts/profiles";
import { defaultProfile } from "@/lib/model/accounts/profile";
import type { RecordKey } from "@/lib/model/lists/list";
import { MINUTE } from "@/lib/model/time/time";
import { offerContainment } from "@/lib/server/containment/offer";
import type { Context } from "@/lib/server/core/context";
import { approve } from "@/lib/server/core/operations/decisions";
import { servedOperations } from "@/lib/server/core/operations/list";
import { requestOnce } from "@/lib/server/core/operations/request";
import { infected } from "@/testing/containment";
import { onDevices } from "@/testing/devices";
import { test as base, type InProcess } from "@/testing/in-process";
import { admin, later, md5 } from "@/testing/operations";
import { pdfText } from "@/testing/pdf";
import { offerCaseContainment, planCaseContainment } from "./containment";
import { caseDetailOf } from "./detail";
import { servedCases } from "./list";
import { caseReport } from "./report";
import { currentSteps } from "./steps";
import { tickStep } from "./ticks";
import { timelineOfCase } from "./timeline";

const address = "198.51.100.23";
const block = { command: "blockAddress", parameters: { address } };

function containCase(context: Context, params: RecordKey, request: object, key?: string) {
  const body = requestCaseContainment.body.parse({ reason: "It is spreading", ...request });
  return requestOnce(context, { params, body, idempotencyKey: key }, () =>
    planCaseContainment(context, params, body),
  );
}

async function onlyCase(parapet: InProcess): Promise<RecordKey> {
  await parapet.pass();
  const { items } = await parapet.page(servedCases);
  expect(items).toHaveLength(1);
  return { account: items[0]!.account, id: items[0]!.id };
}

/** One file on a laptop and then on a server, which also calls an outside address. */
async function attack(parapet: InProcess) {
  const { upstream } = parapet;
  const laptop = await upstream.addDevice({ host_name: "FIN-LT-014", type: 2 });
  const server = await upstream.addDevice({ host_name: "SRV-FILE-02", type: 3 });
  await parapet.pass();
  const add = (device: RecordKey, name: string, minutesAgo: number, more: object) => {
    const timestamp = new Date(parapet.services.now() - minutesAgo * MINUTE).toISOString();
    return upstream.addIncident(infected(device.id, name, { threatScore: 9, timestamp, ...more }));
  };
  const first = await add(laptop, "FIN-LT-014", 20, { user: "CORP\\ana" });
  const second = await add(server, "SRV-FILE-02", 10, {
    summary: "Beacon [click](https://evil.example)",
    user: "NT AUTHORITY\\SYSTEM",
    threatDetails: { md5, srcAddr: "10.0.0.5", dstAddr: address },
  });
  return { key: await onlyCase(parapet), laptop, server, first, second, add };
}

const test = base.extend<{ story: Awaited<ReturnType<typeof attack>> }>({
  story: async ({ parapet }, use) => use(await attack(parapet)),
});

async function toDo(parapet: InProcess, key: RecordKey) {
  const { items } = await currentSteps(parapet.as(), key);
  return items.filter(({ done }) => done).map(({ id }) => id);
}

test("a case is contained in one operation, and its steps tick as the vendor confirms them", async ({
  parapet,
  upstream,
  story: { key, laptop, server, first, second },
}) => {
  const offer = await offerCaseContainment(parapet.as(), key);
  expect(offer.devices.map(({ hostName }) => hostName)).toEqual(["FIN-LT-014", "SRV-FILE-02"]);
  expect(offer.actions.at(-1)?.plan).toMatchObject({ ...block, incidentId: second.id });
  const actions = [block, { entityId: laptop.id, command: "deleteFile" }];
  const request = () => containCase(parapet.as(), key, { devices: [laptop, server], actions }, "k");

  const operation = await request();

  expect((await request()).id).toBe(operation.id);
  expect(operation.approvalReason).toBe("It isolates a server.");
  const waiting = await offerCaseContainment(parapet.as(), key);
  expect(waiting.devices).toEqual([]);
  expect(waiting.leftOut.map(({ label, why }) => `${label}: ${why}`)).toEqual([
    "Isolate FIN-LT-014: waiting",
    "Isolate SRV-FILE-02: waiting",
    "Delete file on FIN-LT-014: waiting",
    `Block address ${address}: waiting`,
  ]);
  expect((await offerContainment(parapet.as(), second)).waiting).toHaveLength(1);
  expect(await toDo(parapet, key)).toEqual([]);

  await approve(parapet.as(admin), operation.id);
  await parapet.pass();

  expect((await later(parapet, operation)).counts.confirmed).toBe(6);
  const done = await offerCaseContainment(parapet.as(), key);
  expect(done.leftOut.map(({ why }) => why)).toEqual(["done", "done", "done", "done"]);
  expect((await caseDetailOf(parapet.as(), key)).acknowledgedBy).toBe("analyst@corp.example");
  expect((await parapet.list({ q: "acknowledged:false" })).total).toBe(0);
  for (const { id } of [first, second])
    expect((await parapet.page(servedOperations, { q: `target:${id}` })).total).toBe(1);

  await upstream.setFault("error", { path: "/jobs", status: 403 });
  expect(await currentSteps(parapet.as(), key)).toMatchObject({ incomplete: [{}] });
  expect(await toDo(parapet, key)).toEqual(["isolate", "block"]);
  await upstream.clearFaults();
  expect(await toDo(parapet, key)).toEqual(["isolate", "block", "scan"]);

  await later(parapet, await onDevices(parapet.as(admin), "release", [laptop, server]));
  await parapet.pass(MINUTE);
  expect(await toDo(parapet, key)).toEqual(["isolate", "block", "scan", "release"]);

  await upstream.setFault("error", { path: "/devices", status: 403 });
  await parapet.pass(30 * MINUTE);
  expect(await toDo(parapet, key)).toEqual(["block", "scan"]);
});

test("what is not the case's is refused, and a device that only text ties in is marked", async ({
  parapet,
  upstream,
  story: { key, add },
}) => {
  const named = await upstream.addDevice({ host_name: "HR-WS-100" });
  const bystander = await upstream.addDevice({ host_name: "HR-WS-200" });
  await parapet.pass(10 * MINUTE);
  await add(named, "HR-WS-100", 1, {
    description: "A session from FIN-LT-014 was refused.",
    threatDetails: {},
    entities: { [named.id]: { type: "endpoint", name: "HR-WS-100" } },
  });
  await parapet.pass();

  const { devices } = await offerCaseContainment(parapet.as(), key);

  expect(devices.map(({ hostName, tie }) => [hostName, tie.byText])).toEqual([
    ["FIN-LT-014", false],
    ["SRV-FILE-02", false],
    ["HR-WS-100", true],
  ]);
  await expect(containCase(parapet.as(), key, { devices: [bystander] })).rejects.toThrow(
    "devices.0: is not one of this case's devices",
  );
  const other = { ...block, parameters: { address: "198.51.100.24" } };
  await expect(containCase(parapet.as(), key, { actions: [other] })).rejects.toThrow(
    "actions.0: is not one that this case recommends",
  );
});

test("a person ticks the passwords, and a new user opens the step again", async ({
  parapet,
  story: { key, laptop, add },
}) => {
  const tick = async (step: string, body: { done: boolean; subjects?: string[] }) =>
    (await tickStep(parapet.as(), { ...key, step }, body)).steps.find(({ id }) => id === step);

  expect(await tick("passwords", { done: true })).toMatchObject({
    title: "Reset the password of CORP\\ana",
    done: true,
    doneBy: "analyst@corp.example",
  });
  await add(laptop, "FIN-LT-014", 2, { user: "ana@corp.example" });
  await parapet.pass();
  expect(await toDo(parapet, key)).toEqual(["passwords"]);

  await add(laptop, "FIN-LT-014", 1, { user: "CORP\\ben" });
  await parapet.pass();

  expect(await tick("passwords", { done: true, subjects: ["CORP\\ana"] })).toMatchObject({
    done: false,
    note: "New since it was ticked: CORP\\ben",
  });
  expect(await tick("passwords", { done: true })).toMatchObject({ done: true });
  expect(await tick("passwords", { done: false })).toMatchObject({ done: false, doneBy: null });
  await expect(tick("isolate", { done: true })).rejects.toThrow("step: ticks itself");
  await expect(tick("lunch", { done: true })).rejects.toMatchObject({ body: { status: 404 } });
});

test("the timeline and the write-up hold one account, though an operation spanned two", async ({
  parapet,
  upstream,
  story: { key, laptop },
}) => {
  await parapet.connect(parapet.harbour);
  const account = parapet.harbour.accountId;
  const foreign = await upstream.addDevice({ host_name: "HARBOUR-PC", type: 2, account });
  await parapet.pass();
  const profile = { ...defaultProfile, timeZone: "Asia/Tokyo", revision: 1 };
  await saveProfile(parapet.services.db, key.account, profile);
  const reason = "Also seen at Harbour";
  await later(parapet, await onDevices(parapet.as(), "isolate", [laptop, foreign], { reason }));
  await parapet.pass();

  const limited = await timelineOfCase(parapet.as({ scope: [key.account] }), key);
  const markdown = await (await caseReport(parapet.as(), key, "markdown")).text();
  const pdf = await caseReport(parapet.as(), key, "pdf");
  const printed = await pdfText(await pdf.arrayBuffer());

  expect(limited.items).toMatchObject([
    { title: "Isolate 1 device", operation: null, reason: null },
  ]);
  expect(limited.incomplete.map((missing) => missing.reason)).toContain(
    "Not all events have been read yet.",
  );
  expect((await timelineOfCase(parapet.as(), key)).items).toMatchObject([{ reason }]);
  expect(markdown).not.toMatch(/harbour|https:|UTC/i);
  expect(markdown).toContain("  - Isolate 1 device · Confirmed · `FIN-LT-014`");
  expect(markdown).toContain("- Isolate 2 devices · Left");
  expect(markdown).toContain("Beacon \\[click\\]");
  expect(markdown).toContain("GMT+9");
  expect(pdf.headers.get("content-type")).toBe("application/pdf");
  expect(printed).not.toMatch(/harbour|https:|UTC/i);
  expect(printed).toContain("Isolate 1 device · Confirmed · FIN-LT-014");
  expect(printed).toContain("Beacon [click]");
});

base(
  "a containment of many incidents takes no more queries than one of few",
  async ({ parapet, upstream }) => {
    async function infect(count: number) {
      const devices = [];
      for (let index = 0; index < count; index++)
        devices.push(await upstream.addDevice({ type: 1 }));
      await parapet.pass(10 * MINUTE);
      for (const { id } of devices)
        await upstream.addIncidents(2, infected(id, id, { threatScore: 9 }));
      return onlyCase(parapet);
    }
    async function queriesFor(key: RecordKey) {
      const compiled = vi.spyOn(parapet.services.db.getExecutor(), "executeQuery");
      const { devices } = await offerCaseContainment(parapet.as(), key);
      const body = requestCaseContainment.body.parse({
        reason: "It is spreading",
        devices: devices.map(({ account, id }) => ({ account, id })),
        actions: devices.map(({ id }) => ({ entityId: id, command: "deleteFile" })),
      });
      await planCaseContainment(parapet.as(), key, body);
      // The count of calls to the vendor is written in the background.
      const queries = compiled.mock.calls.filter(([{ sql }]) => !sql.includes("callCounts")).length;
      compiled.mockRestore();
      return { devices: devices.length, queries };
    }

    const few = await queriesFor(await infect(2));

    expect(few.queries).toBeGreaterThan(0);
    expect(await queriesFor(await infect(10))).toEqual({ devices: 12, queries: few.queries });
  },
);
