import { expect, vi } from "vitest";
import { listQuery } from "@/lib/api/list-route";
import { enqueueWrite, queuedWrites } from "@/lib/db/incidents/incident-writes";
import type { RecordKey } from "@/lib/model/lists/list";
import { MINUTE } from "@/lib/model/time/time";
import { serveList } from "@/lib/server/core/lists/serve-list";
import { test, type InProcess } from "@/testing/in-process";
import { bulk, closeAll, later, outcomes, writes } from "@/testing/operations";
import { enrolled } from "@/testing/people";
import { mirroredIncident } from "./detail";
import { servedIncidents } from "./list";
import { changeIncident } from "./triage";

const bo = { email: "bo@corp.example" };
const verdict = { status: "closed", disposition: "truePositive" } as const;

async function mirrored(parapet: InProcess) {
  const key = await parapet.upstream.addIncident();
  await parapet.pass();
  return key;
}
const incidentOf = (parapet: InProcess, key: RecordKey) => mirroredIncident(parapet.as(), key);
const untilWritten = (parapet: InProcess) =>
  vi.waitUntil(async () => (await writes(parapet)).length > 0, 10_000);
const untilQueued = ({ services }: InProcess, key: RecordKey, count: number) =>
  vi.waitUntil(async () => (await queuedWrites(services.db, key)).length === count, 10_000);

test("a bulk close skips what was changed after it was selected, here or at the upstream", async ({
  parapet,
  upstream,
}) => {
  const [judged, viewed, untouched] = await upstream.addIncidents(3);
  await parapet.pass();
  const selection = await serveList(
    parapet.as(),
    servedIncidents,
    listQuery.parse({ format: "ids" }),
  );
  const { revisions } = await (selection as Response).json();
  await changeIncident(parapet.as(bo), judged!, verdict);
  await upstream.setStatus(viewed!, "viewed");
  await parapet.pass();

  const targets = [judged!, viewed!, untouched!].map((key) => ({
    ...key,
    revision: revisions[key.account],
  }));
  const receipt = await later(parapet, await closeAll(parapet.as(), targets));

  expect(receipt.targets).toMatchObject([
    { outcome: "cancelled", detail: "bo@corp.example changed its status in the meantime." },
    { outcome: "cancelled", detail: "Its status was changed at the vendor in the meantime." },
    { outcome: "confirmed" },
  ]);
  expect((await incidentOf(parapet, judged!)).disposition).toBe("truePositive");
  expect(await upstream.statusOf(viewed!)).toBe("viewed");
});

test("a bulk close that waited on a 429 skips what a colleague changed meanwhile", async ({
  parapet,
  upstream,
}) => {
  await enrolled(parapet, "bo", "analyst");
  const [judged, taken, untouched] = await upstream.addIncidents(3);
  await parapet.pass();
  await upstream.setFault("error", { method: "PATCH", status: 429 });
  const operation = await closeAll(parapet.as(), [judged!, taken!, untouched!]);
  expect(outcomes(await later(parapet, operation, 0))).toEqual(["pending", "pending", "pending"]);

  await upstream.clearFaults();
  await changeIncident(parapet.as(bo), judged!, verdict);
  await changeIncident(parapet.as(bo), taken!, { assignee: bo.email });

  expect(outcomes(await later(parapet, operation, MINUTE))).toEqual([
    "cancelled",
    "cancelled",
    "confirmed",
  ]);
  expect((await incidentOf(parapet, judged!)).disposition).toBe("truePositive");
  expect(await upstream.statusOf(taken!)).toBe("new");
});

test("a bulk close that got a 500 is confirmed only where it was applied, and keeps later verdicts", async ({
  parapet,
  upstream,
}) => {
  const [judged, closedThere, applied] = await upstream.addIncidents(3);
  await parapet.pass();
  await upstream.setFault("errorAfterEffect", { method: "PATCH", path: applied!.id });
  await upstream.setFault("error", { method: "PATCH", path: `${judged!.id}|${closedThere!.id}` });
  const operation = await closeAll(parapet.as(), [judged!, closedThere!, applied!]);
  await parapet.pass(0);
  await upstream.clearFaults();

  await changeIncident(parapet.as(bo), judged!, verdict);
  await upstream.setStatus(closedThere!, "closed");
  await parapet.pass();

  expect(outcomes(await later(parapet, operation, MINUTE))).toEqual([
    "superseded",
    "unknown",
    "confirmed",
  ]);
  expect((await incidentOf(parapet, judged!)).disposition).toBe("truePositive");
  expect((await incidentOf(parapet, closedThere!)).disposition).toBeNull();
  expect((await incidentOf(parapet, applied!)).disposition).toBe("falsePositive");
});

test("neither an undo nor a bulk assignment wipes a colleague's newer assignment", async ({
  parapet,
}) => {
  await enrolled(parapet, "analyst", "analyst");
  await enrolled(parapet, "bo", "analyst");
  const key = await mirrored(parapet);
  const { revision } = await changeIncident(parapet.as(), key, {
    assignee: "analyst@corp.example",
  });
  await changeIncident(parapet.as(bo), key, { assignee: bo.email });

  await expect(changeIncident(parapet.as(), key, { assignee: null, revision })).rejects.toThrow(
    "bo@corp.example changed its assignee in the meantime. Nothing was changed.",
  );
  const request = { kind: "assign", options: { assignee: null }, targets: [{ ...key, revision }] };
  expect(outcomes(await later(parapet, await bulk(parapet.as(), request)))).toEqual(["cancelled"]);
  expect((await incidentOf(parapet, key)).assignee).toBe(bo.email);
});

test("an undo is not stopped by the poll, a comment or one's own assignment", async ({
  parapet,
}) => {
  await enrolled(parapet, "analyst", "analyst");
  const key = await mirrored(parapet);
  const { revision } = await changeIncident(parapet.as(), key, verdict);
  await changeIncident(parapet.as(), key, { assignee: "analyst@corp.example" });
  await changeIncident(parapet.as(bo), key, { comment: "Agreed" });
  await parapet.pass();

  expect((await changeIncident(parapet.as(), key, { status: "new", revision })).status).toBe("new");
});

test("a slow comment does not reopen what a colleague closes meanwhile", async ({
  parapet,
  upstream,
}) => {
  const key = await mirrored(parapet);
  await upstream.setFault("slow", { method: "PATCH", delayMs: 60_000, times: 1 });
  const comment = changeIncident(parapet.as(), key, { comment: "Looking" });
  await untilWritten(parapet);

  const closing = changeIncident(parapet.as(bo), key, verdict);
  await untilQueued(parapet, key, 2);
  await upstream.clearFaults();
  await Promise.all([comment, closing]);

  expect(await upstream.statusOf(key)).toBe("closed");
});

test("a slow change keeps the assignment that a colleague makes meanwhile", async ({
  parapet,
  upstream,
}) => {
  await enrolled(parapet, "bo", "analyst");
  const key = await mirrored(parapet);
  await upstream.setFault("slow", { method: "PATCH", delayMs: 60_000 });
  const slow = changeIncident(parapet.as(), key, { status: "viewed", assignee: null });
  await untilWritten(parapet);

  await changeIncident(parapet.as(bo), key, { assignee: bo.email });
  await upstream.clearFaults();

  expect(await slow).toMatchObject({ status: "viewed", assignee: bo.email });
});

test("a server that died during a write holds up the next only until its place expires", async ({
  parapet,
}) => {
  const { db, now } = parapet.services;
  const key = await mirrored(parapet);
  await enqueueWrite(db, {
    account: key.account,
    id: key.id,
    holder: "dead",
    position: 1,
    renewedAt: now(),
  });

  const closing = changeIncident(parapet.as(), key, verdict);
  await untilQueued(parapet, key, 2);
  expect(await writes(parapet)).toEqual([]);
  parapet.advance(10_000);

  expect((await closing).status).toBe("closed");
});

test("a comment that is repeated while it is being sent, or afterwards, is posted once", async ({
  parapet,
  upstream,
}) => {
  const key = await mirrored(parapet);
  const send = (comment = "Looking") => changeIncident(parapet.as(), key, { comment }, "key-1");
  await upstream.setFault("slow", { method: "PATCH", delayMs: 60_000 });
  const both = Promise.all([send(), send()]);
  await untilQueued(parapet, key, 2);
  await upstream.clearFaults();
  await both;

  expect((await send()).comments).toMatchObject([{ text: "Looking" }]);
  await expect(send("Something else")).rejects.toThrow("used for another request");
});

test.for(["error", "errorAfterEffect"] as const)(
  "after the fault %s, a repeat leaves one more comment than there was",
  async (fault, { parapet, upstream }) => {
    const key = await mirrored(parapet);
    await changeIncident(parapet.as(), key, { comment: "Called again" });
    const send = () => changeIncident(parapet.as(), key, { comment: "Called again" }, "key-1");
    await upstream.setFault(fault, { method: "PATCH", times: 1 });
    await expect(send()).rejects.toThrow("may have been applied");

    await send();

    expect(await upstream.commentsOf(key)).toHaveLength(2);
  },
);

test("a repeated change of status does not undo a later one", async ({ parapet, upstream }) => {
  const key = await mirrored(parapet);
  const view = (name: string) => changeIncident(parapet.as(), key, { status: "viewed" }, name);
  await view("answered");
  await upstream.setFault("error", { method: "PATCH", times: 1 });
  await expect(view("lost")).rejects.toThrow("may have been applied");
  await changeIncident(parapet.as(bo), key, verdict);

  expect((await view("answered")).status).toBe("closed");
  await expect(view("lost")).rejects.toThrow("bo@corp.example changed its status");
  expect(await upstream.statusOf(key)).toBe("closed");
});
