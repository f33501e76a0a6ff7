import { parse } from "csv-parse/sync";
import { expect } from "vitest";
import { listQuery } from "@/lib/api/list-route";
import { jobStatusQuery, listJobResults } from "@/lib/api/tasks";
import { verdictSince } from "@/lib/model/tasks/scan";
import { listPage } from "@/lib/server/core/lists/serve-list";
import { contain, infected } from "@/testing/containment";
import { deviceOf, onDevices } from "@/testing/devices";
import { test, type InProcess } from "@/testing/in-process";
import { later } from "@/testing/operations";
import { liveTask } from "./detail";
import { scansOf } from "./device-scans";
import { jobDevices } from "./job-devices";
import { jobResults } from "./job-results";
import { servedTasks } from "./mirror";

type Job = { statuses?: Record<string, unknown>[]; results?: Record<string, unknown>[] };

async function addJob({ upstream }: InProcess, job: Job) {
  const { account, id, jobIds } = await upstream.addTask({}, { jobs: [job] });
  return { account, id, type: "scan", jobId: jobIds[0] ?? "" };
}

const rowsOf = async (answer: object) =>
  parse(Buffer.from(await (answer as Response).arrayBuffer()), { bom: true, columns: true });

test("a scan is one task with every option, listed at once, and its receipt names what was left out", async ({
  parapet,
  upstream,
}) => {
  const devices = await upstream.addDevices(300, { type: 3 });
  await upstream.setQuirks({ unprocessedDevices: [devices[1]!.id] });
  await parapet.pass();
  const options = {
    name: "Sweep",
    scope: "specifiedItems",
    items: ["D:\\"],
    detectHackingTools: false,
    excludedFiles: ["a.iso"],
    windowMinutes: 1_530,
  };

  const done = await later(parapet, await onDevices(parapet.as(), "scan", devices, { options }));

  const [scan, ...others] = await upstream.scans();
  expect(others).toEqual([]);
  expect(scan?.body).toMatchObject({
    task_name: "Sweep",
    scan_scope: 2,
    specified_items_to_scan: ["D:\\"],
    detect_hacking_tools: false,
    detect_suspicious_files: true,
    apply_exclusions_on_scan: true,
    files_to_exclude: ["a.iso"],
    execution_window_expiration: "1.01:30:00",
  });
  expect(done.counts).toMatchObject({ confirmed: 299, failed: 1 });
  expect(done.targets.slice(0, 2)).toMatchObject([
    { taskId: scan?.taskId },
    { label: "BULK-2", outcome: "failed", taskId: null },
  ]);
  expect((await listPage(parapet.as(), servedTasks, listQuery.parse({}))).items).toMatchObject([
    { name: "Sweep", type: "scan" },
  ]);

  const task = await liveTask(parapet.as(), {
    account: parapet.north.accountId,
    type: "scan",
    id: scan?.taskId ?? "",
  });
  expect(task.recipients.devices[0]).toMatchObject({ hostName: "BULK-1" });
  expect(task.scanOptions).toMatchObject(options);
});

test("specified items with none given are refused", ({ parapet }) => {
  const scan = () =>
    onDevices(parapet.as(), "scan", [{ account: "a", id: "1" }], {
      options: { scope: "specifiedItems" },
    });
  expect(scan).toThrow("needs at least one file or folder");
});

test("only a scan that succeeded and found nothing is clean", async ({ parapet, upstream }) => {
  const devices = await upstream.addDevices(4);
  await upstream.setScanOutcome(devices[1]!, { detections: 2 });
  await upstream.setScanOutcome(devices[2]!, { status: 3 });
  await parapet.pass();
  const { requestedAt } = await later(
    parapet,
    await onDevices(parapet.as(), "scan", devices.slice(0, 3)),
  );
  const verdicts = async (since: string) => {
    const { items } = await scansOf(parapet.as(), devices, 1);
    return devices.map(({ id }) =>
      verdictSince(
        items.filter(({ deviceId }) => deviceId === id),
        since,
      ),
    );
  };

  await expect
    .poll(() => verdicts(requestedAt))
    .toEqual(["clean", "detections", "unfinished", "none"]);
  expect(await verdicts("2100-01-01T00:00:00.000Z")).toEqual(["none", "none", "none", "none"]);
  await upstream.setFault("html", { path: "/status$" });
  expect(await verdicts(requestedAt)).toEqual(["unread", "unread", "unread", "none"]);
});

test("a containment's own scan is a scan since its isolation", async ({ parapet, upstream }) => {
  const device = await upstream.addDevice();
  const incident = await upstream.addIncident(infected(device.id, "WS-1"));
  await upstream.setScanOutcome(device, { detections: 2 });
  await parapet.pass();

  await later(parapet, await contain(parapet.as(), incident, { devices: [device], actions: [] }));

  const { since } = (await deviceOf(parapet, device)).isolationRecord!;
  await expect
    .poll(async () => verdictSince((await scansOf(parapet.as(), [device], 1)).items, since))
    .toBe("detections");
});

test("a job's CSV counts 0 detections only for a scan that succeeded", async ({ parapet }) => {
  const job = await addJob(parapet, {
    statuses: [
      { host_name: "A", status: 2, affected_items: 0 },
      { host_name: "B", status: 3, affected_items: 0 },
      { host_name: "C", status: 3, affected_items: 4 },
    ],
  });

  const csv = await jobDevices(parapet.as(), job, jobStatusQuery.parse({ format: "csv" }));

  expect(await rowsOf(csv)).toMatchObject([
    { status: "succeeded", detections: "0", accountName: "Northmill" },
    { status: "failed", detections: "" },
    { status: "failed", detections: "4" },
  ]);
});

test("jobs come newest first, bare or wrapped, and a passing 502 goes unnoticed", async ({
  parapet,
  upstream,
}) => {
  const jobs = [
    { id: "old", date: "2026-01-01T00:00:00Z" },
    { id: "new", date: "2026-02-01T00:00:00Z" },
  ];
  const task = { ...(await upstream.addTask({}, { jobs })), type: "scan" };

  for (const wrappedJobs of [false, true]) {
    await upstream.setQuirks({ wrappedJobs });
    await upstream.setFault("error", { path: "/jobs$", status: 502, times: 1 });
    expect(await liveTask(parapet.as(), task)).toMatchObject({
      jobs: [{ id: "new" }, { id: "old" }],
      jobsError: null,
      stale: false,
    });
  }
  await upstream.setFault("html");
  expect(await liveTask(parapet.as(), task)).toMatchObject({
    jobs: [],
    jobsError: expect.stringContaining("web page"),
    stale: true,
  });
});

test("a job counts all its devices, whatever the filter, and pages and exports those that match", async ({
  parapet,
  upstream,
}) => {
  await upstream.setQuirks({ largestPage: 2 });
  const statuses = [2, 2, 3, 4, 0, 11].map((status, n) => ({
    status,
    host_name: `WS-${n}`,
    affected_items: n === 1 ? 3 : 0,
  }));
  const job = await addJob(parapet, { statuses });
  const read = (query: object) => jobDevices(parapet.as(), job, jobStatusQuery.parse(query));

  const first = await read({ status: "failed,expired", limit: 1 });
  expect(first).toMatchObject({
    items: [{ hostName: "WS-2" }],
    total: 2,
    counts: { succeeded: 2, failed: 1, expired: 1, pending: 1, "unknown-11": 1 },
    withDetections: 1,
  });
  const cursor = "nextCursor" in first && first.nextCursor;
  expect(await read({ status: "failed,expired", limit: 1, cursor })).toMatchObject({
    items: [{ hostName: "WS-3" }],
    nextCursor: null,
  });
  expect(await rowsOf(await read({ detections: "true", format: "csv" }))).toMatchObject([
    { hostName: "WS-1", detections: "3" },
  ]);
  await expect(read({ status: "faild" })).rejects.toThrow('Did you mean "failed"?');
});

test("the patches that failed are found on any page, and an unknown result is among them", async ({
  parapet,
}) => {
  const results = [1, 2, 3, 5, 99].map((result) => ({ patch_info: { result } }));
  const params = await addJob(parapet, { statuses: [{}], results });
  const read = async (query: object) =>
    listJobResults.response.parse(
      await jobResults(parapet.as(), {
        params,
        query: listJobResults.query.parse({ failed: "true", ...query }),
        body: undefined,
        idempotencyKey: undefined,
      }),
    );

  const first = await read({ limit: 2 });
  const rest = await read({ cursor: first.nextCursor });

  expect(first.items).toEqual([]);
  expect(rest.items.map(({ patch }) => patch?.result)).toEqual(["downloadError", "unknown-99"]);
});

test("results are paged until they end, even where the upstream gives fewer than asked, and export whole", async ({
  parapet,
  upstream,
}) => {
  await upstream.setQuirks({ largestPage: 7 });
  const paths = Array.from({ length: 40 }, (_, n) => `C:\\${n}.exe`);
  const params = await addJob(parapet, {
    statuses: [{}],
    results: paths.map((path) => ({ malware_info: { malware_category: 1, path } })),
  });
  const read = (query: object) =>
    jobResults(parapet.as(), {
      params,
      query: listJobResults.query.parse(query),
      body: undefined,
      idempotencyKey: undefined,
    });

  const found = [];
  for (let cursor: string | null | undefined; cursor !== null;) {
    const page = listJobResults.response.parse(await read({ limit: 20, cursor }));
    found.push(page.items.map(({ malware }) => malware?.path));
    cursor = page.nextCursor;
  }

  expect(found).toEqual([paths.slice(0, 20), paths.slice(20)]);
  expect(await rowsOf(await read({ format: "csv", limit: 1 }))).toMatchObject(
    paths.map((path) => ({ path, category: "virus", accountName: "Northmill" })),
  );
  await upstream.setQuirks({ ignoreCursor: true });
  await expect(read({ format: "csv" })).rejects.toThrow("same page");
});
