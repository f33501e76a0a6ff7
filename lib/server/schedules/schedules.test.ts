import { expect } from "vitest";
import { addSchedule, editSchedule } from "@/lib/api/schedules";
import { updateAccounts } from "@/lib/db/connections/connections";
import { operationActor } from "@/lib/db/operations/operations";
import { DAY, HOUR, MINUTE, toIso } from "@/lib/model/time/time";
import { addPerson, setDisabled } from "@/lib/server/auth/people";
import { stopSync } from "@/lib/server/core/sync/schedule";
import { mirroredResources } from "@/lib/server/start/resources";
import { test as base, type InProcess } from "@/testing/in-process";
import { admin } from "@/testing/operations";
import { changeSchedule, createSchedule, dropSchedule, runScheduleNow } from "./changes";
import { oneSchedule, schedulesFor } from "./reads";

/** It is 21:00 UTC, and there is one laptop and one server. */
const test = base.extend<{ evening: void }>({
  evening: [
    async ({ parapet, upstream }, use) => {
      await addPerson(parapet.services, { ...admin, scope: "all" }, null);
      await upstream.addDevice({ device_id: "laptop", type: 2 });
      await upstream.addDevice({ device_id: "server", type: 3 });
      await parapet.pass(DAY + 21 * HOUR - (Date.now() % DAY));
      await use();
    },
    { auto: true },
  ],
});

function nightly(parapet: InProcess, changes: object = {}) {
  const input = {
    name: "Nightly",
    kind: "scan",
    q: "type:laptop",
    cron: "0 22 * * *",
    timeZone: "UTC",
    ...changes,
  };
  return createSchedule(parapet.as(admin), addSchedule.body.parse(input));
}

const edit = (parapet: InProcess, id: string, change: object) =>
  changeSchedule(parapet.as(admin), id, editSchedule.body.parse(change));
const runsOf = async (parapet: InProcess, id: string) =>
  (await oneSchedule(parapet.as(admin), id)).runs;
const scanned = async ({ upstream }: InProcess) =>
  (await upstream.scans()).map(({ body }) => body.device_ids);

test("a run happens once, on what its search matches then, and links to its operation and task", async ({
  parapet,
  upstream,
}) => {
  const { id, deviceCount, nextRuns } = await nightly(parapet);
  expect([deviceCount, nextRuns.length]).toEqual([1, 5]);
  await upstream.addDevice({ device_id: "newcomer", type: 2, host_name: "ZZ" });
  await parapet.pass(30 * MINUTE);
  expect(await scanned(parapet)).toEqual([]);

  for (const step of [30 * MINUTE, MINUTE, HOUR]) await parapet.pass(step);

  const scans = await upstream.scans();
  expect(scans).toMatchObject([
    { body: { task_name: "Nightly", device_ids: ["laptop", "newcomer"] } },
  ]);
  expect(await runsOf(parapet, id)).toMatchObject([
    {
      outcome: "started",
      detail: null,
      operationId: expect.any(String),
      tasks: [{ id: scans[0]?.taskId }],
    },
  ]);
});

test("a run's operation is the schedule's, and its owner's once the schedule is deleted", async ({
  parapet,
}) => {
  const { id } = await nightly(parapet);
  await parapet.pass(HOUR + MINUTE);
  const [run] = await runsOf(parapet, id);
  const actor = () => operationActor(parapet.services.db, run?.operationId ?? "");

  expect(await actor()).toEqual({
    kind: "schedule",
    id,
    name: "Nightly",
    owner: "admin@corp.example",
  });

  await dropSchedule(parapet.as(admin), id);
  expect(await actor()).toEqual({ kind: "person", name: "admin@corp.example" });
});

test("a scan's window ends at the next run", async ({ parapet, upstream }) => {
  await nightly(parapet);
  await parapet.pass(HOUR + 30 * MINUTE);

  expect((await upstream.scans())[0]?.body.execution_window_expiration).toMatch(/^0\.23:2\d:/);
});

test("after downtime there is one catch-up run, and the others are missed", async ({ parapet }) => {
  const { id } = await nightly(parapet);

  await parapet.pass(3 * DAY + 4 * HOUR);

  expect(await scanned(parapet)).toHaveLength(1);
  expect(await runsOf(parapet, id)).toMatchObject([
    { outcome: "started" },
    { outcome: "missed", detail: expect.stringContaining("3 runs") },
  ]);
});

test("there is none if it is later than the schedule allows", async ({ parapet }) => {
  const [usual, patient] = [
    await nightly(parapet),
    await nightly(parapet, { catchUpMinutes: 360 }),
  ];

  await parapet.pass(5 * HOUR + MINUTE);

  expect(await runsOf(parapet, usual.id)).toMatchObject([{ outcome: "missed" }]);
  expect(await runsOf(parapet, patient.id)).toMatchObject([{ outcome: "started" }]);
});

test("a search does not wait for an account that has no endpoint security", async ({ parapet }) => {
  await parapet.connect(parapet.harbour);
  await updateAccounts(parapet.services.db, [parapet.harbour.accountId], { endpoint: 0 });
  const { id } = await nightly(parapet);

  await parapet.pass(HOUR);

  expect(await runsOf(parapet, id)).toMatchObject([{ outcome: "started", detail: null }]);
});

test("a search does not wait for reads that are stretched, and on time", async ({ parapet }) => {
  const { id } = await nightly(parapet);
  await stopSync(parapet.services.db, [parapet.north.accountId], mirroredResources);
  await parapet.services.db
    .updateTable("syncStates")
    .set({ everyMs: 2 * HOUR })
    .execute();

  await parapet.pass(HOUR);

  expect(await runsOf(parapet, id)).toMatchObject([{ outcome: "started", detail: null }]);
});

test("a search waits two minutes for an overdue read, then runs and says so", async ({
  parapet,
}) => {
  const { id } = await nightly(parapet, { catchUpMinutes: 1 });
  await stopSync(parapet.services.db, [parapet.north.accountId], mirroredResources);

  await parapet.pass(HOUR);
  expect(await runsOf(parapet, id)).toEqual([]);
  await parapet.pass(2 * MINUTE);

  expect(await runsOf(parapet, id)).toMatchObject([
    { outcome: "started", detail: expect.stringContaining("has not been read lately") },
  ]);
});

test("a clock that is set back neither repeats a run nor moves the next", async ({ parapet }) => {
  const { id } = await nightly(parapet);
  await parapet.pass(HOUR);
  const { nextRuns } = await oneSchedule(parapet.as(admin), id);

  for (const step of [-2 * HOUR, HOUR, HOUR + MINUTE]) await parapet.pass(step);

  expect(await scanned(parapet)).toHaveLength(1);
  expect(await oneSchedule(parapet.as(admin), id)).toMatchObject({ nextRuns });
});

test("a run that matched nothing, or that the upstream refused, says so", async ({
  parapet,
  upstream,
}) => {
  const [empty, refused] = [await nightly(parapet, { q: "type:mobile" }), await nightly(parapet)];
  await upstream.setFault("error", { path: "immediatescan", status: 403 });

  await parapet.pass(55 * MINUTE);
  await parapet.pass(5 * MINUTE);

  expect(await runsOf(parapet, empty.id)).toMatchObject([{ outcome: "matchedNothing" }]);
  expect(await runsOf(parapet, refused.id)).toMatchObject([
    { outcome: "failed", detail: expect.stringContaining("403") },
  ]);
});

test("a paused schedule does not run, and resuming catches nothing up", async ({ parapet }) => {
  const { id } = await nightly(parapet);
  expect((await edit(parapet, id, { paused: true })).nextRuns).toEqual([]);

  await parapet.pass(2 * HOUR);
  await edit(parapet, id, { paused: false });
  await parapet.pass();
  expect(await runsOf(parapet, id)).toEqual([]);

  await parapet.pass(23 * HOUR);
  expect(await scanned(parapet)).toHaveLength(1);
});

test("an edit takes effect, a single run ends its calendar, and a deleted schedule runs no more", async ({
  parapet,
}) => {
  const [edited, deleted] = [
    await nightly(parapet, { options: { scope: "entireComputer" } }),
    await nightly(parapet),
  ];
  const at = toIso(parapet.services.now() + 2 * HOUR);

  expect(
    await edit(parapet, edited.id, {
      at,
      targets: [{ account: parapet.north.accountId, id: "server" }],
    }),
  ).toMatchObject({
    q: null,
    cron: null,
    nextRuns: [at],
    options: { scope: "entireComputer" },
  });
  await dropSchedule(parapet.as(admin), deleted.id);
  for (const step of [HOUR, HOUR, DAY]) await parapet.pass(step);

  expect(await scanned(parapet)).toEqual([["server"]]);
  expect((await edit(parapet, edited.id, { name: "Done" })).nextRuns).toEqual([]);
});

test("run now, asked twice with one key, runs once and leaves the calendar alone", async ({
  parapet,
}) => {
  const { id, nextRuns } = await nightly(parapet);

  await Promise.all([1, 2].map(() => runScheduleNow(parapet.as(admin), id, "key")));
  await parapet.pass();

  expect(await scanned(parapet)).toEqual([["laptop"]]);
  expect(await oneSchedule(parapet.as(admin), id)).toMatchObject({
    nextRuns,
    runs: [{ by: admin.email }],
  });
});

test("a search spans accounts, but never beyond what its owner may reach at that run", async ({
  parapet,
  upstream,
}) => {
  const harbour = parapet.harbour.accountId;
  await upstream.addDevice({ account: harbour, device_id: "abroad", type: 2 });
  await parapet.connect(parapet.harbour);
  const { id } = await nightly(parapet);
  await parapet.pass();
  await parapet.pass(HOUR);
  expect((await runsOf(parapet, id))[0]?.tasks).toHaveLength(2);
  expect(await schedulesFor(parapet.as({ ...admin, scope: [harbour] }), undefined)).toEqual([]);

  await parapet.services.db
    .updateTable("people")
    .set({ scope: JSON.stringify([harbour]) })
    .execute();
  await parapet.pass(DAY);
  expect((await runsOf(parapet, id))[0]?.tasks).toMatchObject([{ account: harbour }]);

  await setDisabled(parapet.services, admin.email, true);
  await parapet.pass(DAY);
  expect((await runsOf(parapet, id))[0]).toMatchObject({
    outcome: "failed",
    detail: expect.stringContaining("may no longer"),
  });
});

test("a schedule needs a search or devices, and a search that can be read", async ({ parapet }) => {
  await expect(nightly(parapet, { q: null })).rejects.toMatchObject({ body: { field: "targets" } });
  await expect(nightly(parapet, { q: "typ:laptop" })).rejects.toMatchObject({
    body: { field: "q" },
  });
});
