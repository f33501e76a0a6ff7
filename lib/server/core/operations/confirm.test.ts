import { expect } from "vitest";
import { MINUTE } from "@/lib/model/time/time";
import { onDevices } from "@/testing/devices";
import { test } from "@/testing/in-process";
import { act, admin, closeAll, later, outcomes, writes } from "@/testing/operations";
import { retry } from "./decisions";

test("unknown targets are retried only on request, and only once a read shows them unchanged", async ({
  parapet,
  upstream,
}) => {
  const targets = [];
  for (const id of ["refused", "lost", "applied"]) targets.push(await upstream.addIncident({ id }));
  await parapet.pass();
  await upstream.setFault("error", { method: "PATCH", path: "refused$", status: 409, times: 1 });
  await upstream.setFault("error", { method: "PATCH", path: "lost$", times: 1 });
  await upstream.setFault("errorAfterEffect", { method: "PATCH", path: "applied$" });
  const first = await later(parapet, await closeAll(parapet.as(), targets), 0);
  expect(first.targets.map(({ retryable }) => retryable)).toEqual([true, false, false]);
  await parapet.pass();
  await parapet.pass();

  const plain = await retry(parapet.as(), first.id);
  const unchanged = await retry(parapet.as(), first.id, true);

  expect((await retry(parapet.as(), first.id, true)).id).toBe(unchanged.id);
  expect((await later(parapet, plain)).targets).toMatchObject([{ id: "refused" }]);
  expect((await later(parapet, unchanged)).targets).toMatchObject([
    { id: "lost", outcome: "confirmed" },
  ]);
  expect(outcomes(await later(parapet, first))).toEqual(["failed", "superseded", "confirmed"]);
});

test("an action that got no answer is never retried", async ({ parapet, upstream }) => {
  await upstream.setFault("error", { method: "POST", path: "actions", times: 1 });
  const block = { command: "blockAddress", parameters: { address: "203.0.113.9" } };
  const operation = await act(parapet.as(admin), parapet.north.accountId, block);
  await parapet.pass();
  expect(outcomes(await later(parapet, operation, MINUTE))).toEqual(["unknown"]);

  await expect(retry(parapet.as(admin), operation.id, true)).rejects.toMatchObject({
    body: { status: 409 },
  });
  expect(await writes(parapet)).toHaveLength(1);
});

test("a change long after a call that got no answer is someone else's", async ({
  parapet,
  upstream,
}) => {
  const laptop = await upstream.addDevice({ type: 2 });
  await parapet.pass();
  await upstream.setFault("error", { method: "POST", path: "isolation$", times: 1 });
  const operation = await later(parapet, await onDevices(parapet.as(), "isolate", [laptop]));
  expect((await later(parapet, operation, 6 * MINUTE)).targets).toMatchObject([
    { outcome: "unknown", retryable: true },
  ]);

  await upstream.changeDevice(laptop, { isolation_state: 1 });

  expect(outcomes(await later(parapet, operation, MINUTE))).toEqual(["superseded"]);
});
