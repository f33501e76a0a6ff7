import { expect } from "vitest";
import { listQuery } from "@/lib/api/list-route";
import { findPerson, updatePerson } from "@/lib/db/people/people";
import { HOUR } from "@/lib/model/time/time";
import { addPerson } from "@/lib/server/auth/people";
import { listPage } from "@/lib/server/core/lists/serve-list";
import { test, type InProcess } from "@/testing/in-process";
import {
  act,
  admin,
  bulk,
  closeAll,
  later,
  outcomes,
  withEntities,
  writes,
} from "@/testing/operations";
import { approve, cancel, reject, retry } from "./decisions";
import { servedOperations } from "./list";
import { receipt } from "./request";

const block = { command: "blockAddress", parameters: { address: "203.0.113.9" } };
const request = (parapet: InProcess) => act(parapet.as(), parapet.north.accountId, block);
const problem = (status: number, words: string) => ({
  body: { status, detail: expect.stringContaining(words) },
});

test("an analyst's account-wide action waits, and is sent once an admin approves", async ({
  parapet,
}) => {
  const waiting = await later(parapet, await request(parapet));
  expect(waiting).toMatchObject({
    state: "awaitingApproval",
    approvalReason: "It acts on the whole account.",
  });
  expect(await writes(parapet)).toEqual([]);

  await approve(parapet.as(admin), waiting.id, "Go ahead");
  await parapet.pass();

  expect(await later(parapet, waiting)).toMatchObject({
    state: "finished",
    requestedBy: "analyst@corp.example",
    approvedBy: "admin@corp.example",
    note: "Go ahead",
    targets: [{ outcome: "confirmed" }],
  });
});

test("nobody approves their own request, even once they are an admin", async ({ parapet }) => {
  const { id } = await request(parapet);
  await expect(approve(parapet.as({ role: "admin" }), id)).rejects.toMatchObject(
    problem(403, "their own"),
  );
});

test("two admins who approve at once send it once", async ({ parapet }) => {
  const { id } = await request(parapet);

  const tries = ["a", "b"].map((name) =>
    approve(parapet.as({ ...admin, email: `${name}@corp.example` }), id),
  );
  const results = await Promise.allSettled(tries);
  await parapet.pass();

  expect(results.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  expect(await writes(parapet)).toHaveLength(1);
});

test("a rejected request keeps its note, is never sent, and cannot be approved or retried", async ({
  parapet,
}) => {
  const operation = await request(parapet);

  await reject(parapet.as(admin), operation.id, "That is our own mail relay");

  await expect(approve(parapet.as(admin), operation.id)).rejects.toMatchObject(
    problem(409, "rejected"),
  );
  await expect(retry(parapet.as(), operation.id)).rejects.toMatchObject(
    problem(409, "No target failed"),
  );
  expect(await later(parapet, operation)).toMatchObject({
    state: "rejected",
    endedBy: "admin@corp.example",
    note: "That is our own mail relay",
    targets: [{ outcome: "cancelled" }],
  });
  expect(await writes(parapet)).toEqual([]);
});

test("a request lapses after 24 hours", async ({ parapet }) => {
  const operation = await request(parapet);
  expect((await later(parapet, operation, 23 * HOUR)).state).toBe("awaitingApproval");

  parapet.advance(HOUR);

  await expect(approve(parapet.as(admin), operation.id)).rejects.toMatchObject(
    problem(409, "expired"),
  );
  expect(await later(parapet, operation)).toMatchObject({
    state: "cancelled",
    note: expect.stringContaining("expired"),
  });
});

test("only its requester or an admin cancels an operation", async ({ parapet }) => {
  const { id } = await request(parapet);

  await expect(cancel(parapet.as({ email: "other@corp.example" }), id)).rejects.toMatchObject(
    problem(403, "Only"),
  );
  expect(await cancel(parapet.as(), id)).toMatchObject({
    state: "cancelled",
    endedBy: "analyst@corp.example",
  });
  await expect(cancel(parapet.as(admin), id)).rejects.toMatchObject(
    problem(409, "Nothing is left"),
  );
});

test("cancelling lets the calls under way end, and sends no more", async ({
  parapet,
  upstream,
}) => {
  const operation = await closeAll(parapet.as(), await upstream.addIncidents(30));
  await upstream.setFault("slowAnswer", { method: "PATCH", delayMs: 60_000 });
  const running = parapet.pass();
  await expect.poll(() => writes(parapet)).toHaveLength(8);

  await cancel(parapet.as(), operation.id);
  await upstream.clearFaults();
  await running;

  expect(await later(parapet, operation)).toMatchObject({
    state: "cancelled",
    counts: { confirmed: 8, cancelled: 22 },
  });
  expect(await writes(parapet)).toHaveLength(8);
});

test("a retry takes the failed targets only, and a second click gets the same retry", async ({
  parapet,
  upstream,
}) => {
  const targets = await Promise.all(
    ["fine", "refused", "doubtful"].map((id) => upstream.addIncident({ id })),
  );
  await upstream.setFault("error", { method: "PATCH", path: "refused$", status: 409 });
  await upstream.setFault("error", { method: "PATCH", path: "doubtful$", status: 500 });
  const first = await later(parapet, await closeAll(parapet.as(), targets));
  expect(outcomes(first)).toEqual(["confirmed", "failed", "unknown"]);
  await upstream.clearFaults();
  await upstream.clearCalls();

  const [second, again] = await Promise.all([
    retry(parapet.as(), first.id),
    retry(parapet.as(), first.id),
  ]);

  expect(again.id).toBe(second.id);
  expect(await later(parapet, second)).toMatchObject({
    retryOf: first.id,
    targets: [{ id: "refused", outcome: "confirmed" }],
  });
  expect(await writes(parapet)).toHaveLength(1);
});

test("a retry does not inherit the first one's approval", async ({ parapet, upstream }) => {
  await upstream.setFault("error", { method: "POST", path: "actions", status: 400 });
  const failed = await later(parapet, await act(parapet.as(admin), parapet.north.accountId, block));

  expect((await retry(parapet.as(), failed.id)).state).toBe("awaitingApproval");
});

test("an isolation that is approved after a newer release is not sent", async ({
  parapet,
  upstream,
}) => {
  const incident = await upstream.addIncident(withEntities);
  const isolation = await act(parapet.as(), incident, { command: "isolate", entityId: "pc" });
  await parapet.pass();
  await act(parapet.as(admin), incident, { command: "unIsolate", entityId: "pc" });
  await parapet.pass();

  await approve(parapet.as(admin), isolation.id);

  expect((await later(parapet, isolation)).targets).toMatchObject([
    { outcome: "cancelled", detail: expect.stringContaining("superseded") },
  ]);
  expect(await upstream.actions()).toMatchObject([{ command: "unIsolate" }]);
});

test("an old duplicate unblock, approved late, does not undo a newer block", async ({
  parapet,
  upstream,
}) => {
  const account = parapet.north.accountId;
  const unblock = { ...block, command: "unblockAddress" };
  const old = await act(parapet.as(), account, unblock);
  // The order of requests does not depend on the clock.
  parapet.advance(-1_000);
  await act(parapet.as(admin), account, block);
  await parapet.pass();

  await approve(parapet.as(admin), old.id);

  expect(outcomes(await later(parapet, old))).toEqual(["cancelled"]);
  expect(await upstream.actions()).toHaveLength(1);
});

test("a retry leaves out a target that a newer request has changed", async ({
  parapet,
  upstream,
}) => {
  const targets = [
    await upstream.addIncident({ id: "a" }),
    await upstream.addIncident({ id: "b" }),
  ];
  await upstream.setFault("error", { method: "PATCH", status: 409, times: 2 });
  const failed = await later(parapet, await closeAll(parapet.as(), targets));
  const options = { status: "viewed" };
  await bulk(parapet.as(admin), { kind: "setStatus", targets: targets.slice(1), options });

  expect((await retry(parapet.as(), failed.id)).targets).toMatchObject([{ id: "a" }]);
});

test.for<[Parameters<typeof updatePerson>[2], string]>([
  [{ disabledAt: 1 }, "has been disabled"],
  [{ role: "viewer" }, "may no longer request"],
  [{ scope: [] }, "no longer reaches"],
])(
  "nothing more is sent for a requester who is now %j",
  async ([change, words], { parapet, upstream }) => {
    const { db } = parapet.services;
    const { email } = parapet.as().actor;
    await addPerson(parapet.services, { email, role: "analyst", scope: "all" }, null);
    const waiting = await request(parapet);
    const running = await closeAll(parapet.as(), await upstream.addIncidents(1));

    await updatePerson(db, (await findPerson(db, email))!.id, change);

    await expect(approve(parapet.as(admin), waiting.id)).rejects.toMatchObject(problem(409, words));
    const stopped = { state: "cancelled", note: expect.stringContaining(words) };
    expect(await later(parapet, waiting)).toMatchObject(stopped);
    expect(await later(parapet, running, 0)).toMatchObject(stopped);
    expect(await writes(parapet)).toEqual([]);
  },
);

test("a waiting request says that its incident has been closed as a false positive", async ({
  parapet,
  upstream,
}) => {
  const incident = await upstream.addIncident(withEntities);
  const waiting = await act(parapet.as(), incident, { command: "isolate", entityId: "pc" });
  expect(waiting).toMatchObject({ state: "awaitingApproval", closedIncident: null });

  await closeAll(parapet.as(admin), [incident]);

  expect((await later(parapet, waiting)).closedIncident).toEqual({ disposition: "falsePositive" });
});

test("a retry in one account does not show a reason that was written for two", async ({
  parapet,
  upstream,
}) => {
  await parapet.connect(parapet.harbour);
  const account = parapet.harbour.accountId;
  const targets = [await upstream.addIncident(), await upstream.addIncident({ account })];
  await upstream.setFault("error", { method: "PATCH", account, status: 409 });
  const first = await later(parapet, await closeAll(parapet.as(), targets));

  const { id, targetCount } = await retry(parapet.as(), first.id);

  expect(targetCount).toBe(1);
  await expect(receipt(parapet.as({ scope: [account] }), id)).rejects.toMatchObject(
    problem(404, "no such"),
  );
});

test("an operation on two accounts is listed under each, and only to those who reach both", async ({
  parapet,
  upstream,
}) => {
  await parapet.connect(parapet.harbour);
  const [north, harbour] = [parapet.north.accountId, parapet.harbour.accountId];
  const targets = [
    await upstream.addIncident({ id: "same" }),
    await upstream.addIncident({ id: "same", account: harbour }),
  ];
  const both = await closeAll(parapet.as(), targets);
  await closeAll(parapet.as(), targets.slice(1));
  const total = async (query: object, scope: "all" | string[]) =>
    (await listPage(parapet.as({ scope }), servedOperations, listQuery.parse(query))).total;

  expect(await total({ account: north }, "all")).toBe(1);
  expect(await total({ account: harbour, q: "target:same by:me" }, [north, harbour])).toBe(2);
  expect(await total({}, [harbour])).toBe(1);
  await expect(receipt(parapet.as({ scope: [harbour] }), both.id)).rejects.toMatchObject(
    problem(404, "no such"),
  );
  await expect(closeAll(parapet.as({ scope: [harbour] }), targets)).rejects.toMatchObject(
    problem(404, "no account"),
  );
});
