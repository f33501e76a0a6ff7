import { expect } from "vitest";
import { MINUTE } from "@/lib/model/time/time";
import { addPerson } from "@/lib/server/auth/people";
import { test } from "@/testing/in-process";
import { admin, bulk, closeAll, later, outcomes, writes } from "@/testing/operations";

test("a bulk close acts on exactly its targets, each once, and says why upstream", async ({
  parapet,
  upstream,
}) => {
  const [spared, ...targets] = await upstream.addIncidents(21, { summary: "Noise" });
  await parapet.pass();

  const operation = await closeAll(parapet.as(), [...targets, ...targets]);
  const newcomer = await upstream.addIncident({ summary: "Noise" });

  expect(await later(parapet, operation)).toMatchObject({
    title: "Close 20 incidents as false positive",
    state: "finished",
    counts: { confirmed: 20 },
  });
  expect(await writes(parapet)).toHaveLength(20);
  expect((await parapet.ids({ q: "-status:closed" })).sort()).toEqual(
    [spared!.id, newcomer.id].sort(),
  );
  expect((await parapet.list({ q: 'disposition:"false positive"' })).total).toBe(20);
  expect(await upstream.commentsOf(targets[0]!)).toMatchObject([
    {
      comment:
        "Backup agent\n\n— Set to Closed (false positive) by analyst@corp.example via Parapet",
    },
  ]);
});

test("a repeated request acts once, and its key serves no other request or person", async ({
  parapet,
  upstream,
}) => {
  const targets = await upstream.addIncidents(2);

  const [first, second] = await Promise.all(
    [1, 2].map(() => closeAll(parapet.as(), targets, "key-1")),
  );
  await parapet.pass();

  expect([second?.id, (await closeAll(parapet.as(), targets, "key-1")).id]).toEqual([
    first?.id,
    first?.id,
  ]);
  expect(await writes(parapet)).toHaveLength(2);
  await expect(closeAll(parapet.as(), targets.slice(1), "key-1")).rejects.toMatchObject({
    body: { status: 409 },
  });
  expect((await closeAll(parapet.as({ email: "b@corp.example" }), targets, "key-1")).id).not.toBe(
    first?.id,
  );
});

test("a change that was applied but not answered is unknown until the poll shows it", async ({
  parapet,
  upstream,
}) => {
  const targets = await upstream.addIncidents(1);
  await parapet.pass();
  await upstream.setFault("errorAfterEffect", { method: "PATCH" });
  const operation = await closeAll(parapet.as(), targets);
  expect(outcomes(await later(parapet, operation, 0))).toEqual(["unknown"]);

  await parapet.pass();

  expect(outcomes(await later(parapet, operation))).toEqual(["confirmed"]);
  expect((await parapet.list({ q: "disposition:falsePositive" })).total).toBe(1);
  expect(await writes(parapet)).toHaveLength(1);
});

test("a success that does not show the change is only sent", async ({ parapet, upstream }) => {
  const targets = await upstream.addIncidents(1);
  await upstream.setFault("nullBody", { method: "PATCH" });

  const operation = await closeAll(parapet.as(), targets);
  await parapet.pass();

  expect(outcomes(await later(parapet, operation))).toEqual(["sent"]);
  expect((await parapet.list({ q: "status:closed" })).total).toBe(0);
});

test("an upstream that is down pauses a bulk close, which goes on when it is back", async ({
  parapet,
  upstream,
}) => {
  const operation = await closeAll(parapet.as(), await upstream.addIncidents(30));
  await upstream.setFault("down", { path: "incidents" });

  const { counts } = await later(parapet, operation, 0);
  expect(counts.unknown).toBeLessThanOrEqual(10);
  await parapet.pass();
  const paused = await later(parapet, operation, 2 * MINUTE);
  expect(paused).toMatchObject({ state: "running", counts });
  expect(paused.targets.at(-1)?.detail).toBe("The vendor is not answering.");
  await upstream.clearFaults();

  expect(await later(parapet, operation)).toMatchObject({
    state: "finished",
    counts: { unknown: counts.unknown, confirmed: 30 - counts.unknown },
  });
});

test("an upstream that fails only its writes is tried with one call at a time, ever more rarely", async ({
  parapet,
  upstream,
}) => {
  const operation = await closeAll(parapet.as(), await upstream.addIncidents(30));
  await upstream.setFault("error", { method: "PATCH", status: 500 });

  for (let seconds = 0; seconds < 40; seconds += 4) await parapet.pass(4_000);

  expect((await later(parapet, operation, 0)).counts.unknown).toBeLessThanOrEqual(14);
});

test("a target that could not be sent in 15 minutes fails, with the reason", async ({
  parapet,
  upstream,
}) => {
  const operation = await closeAll(parapet.as(), await upstream.addIncidents(1));
  await upstream.setFault("error", { method: "PATCH", status: 429 });
  expect(await later(parapet, operation, 14 * MINUTE)).toMatchObject({
    state: "running",
    counts: { pending: 1 },
  });
  await upstream.clearFaults();

  expect(await later(parapet, operation, MINUTE)).toMatchObject({
    state: "finished",
    targets: [
      {
        outcome: "failed",
        detail: expect.stringMatching(/^It could not be sent within 15 minutes\. .*429/),
      },
    ],
  });
});

test("reopening while the close is still unsent leaves the incident open", async ({
  parapet,
  upstream,
}) => {
  const targets = await upstream.addIncidents(1);
  const close = await closeAll(parapet.as(), targets);
  parapet.advance(10);
  await bulk(parapet.as(), { kind: "setStatus", targets, options: { status: "viewed" } });

  expect(outcomes(await later(parapet, close))).toEqual(["cancelled"]);
  expect(await upstream.statusOf(targets[0]!)).toBe("viewed");
});

test("a bulk assignment stays in Parapet, and names a target that does not exist", async ({
  parapet,
  upstream,
}) => {
  await addPerson(
    parapet.services,
    { email: "analyst@corp.example", role: "analyst", scope: "all" },
    null,
  );
  const targets = [
    ...(await upstream.addIncidents(600)),
    { account: parapet.north.accountId, id: "nothing" },
  ];
  await parapet.pass();

  const operation = await bulk(parapet.as(), {
    kind: "assign",
    targets,
    options: { assignee: "Analyst@corp.example" },
  });

  const done = await later(parapet, operation);
  expect(done.counts).toMatchObject({ confirmed: 600, failed: 1 });
  expect(done.targets.at(-1)).toMatchObject({
    id: "nothing",
    detail: "There is no such incident.",
  });
  expect((await parapet.list({ q: "assignee:me" })).total).toBe(600);
  expect(await writes(parapet)).toEqual([]);
});

test("an assignment that is interrupted halfway is made afterwards, and is never in doubt", async ({
  parapet,
  upstream,
}) => {
  const { db, log } = parapet.services;
  const targets = await upstream.addIncidents(2);
  await addPerson(parapet.services, { ...admin, scope: "all" }, null);
  await parapet.pass();
  const options = { assignee: admin.email };
  const operation = await bulk(parapet.as(), { kind: "assign", targets, options });
  log.level = "silent";

  await db.schema.alterTable("incidents").renameTo("away").execute();
  expect(outcomes(await later(parapet, operation, 0))).toEqual(["pending", "pending"]);
  await db.schema.alterTable("away").renameTo("incidents").execute();

  expect(outcomes(await later(parapet, operation))).toEqual(["confirmed", "confirmed"]);
  expect((await parapet.list()).items).toMatchObject([options, options]);
});
