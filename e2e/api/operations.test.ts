import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { apiClient } from "@/testing/api-client";
import { startConsole, type RunningConsole } from "@/testing/console";
import { md5, withEntities, writes } from "@/testing/operations";

let parapet: RunningConsole;
let api: ReturnType<typeof apiClient>;

beforeAll(async () => {
  // Its bulk change is slow on PostgreSQL, where e2e/faults kills a server as well.
  parapet = await startConsole({ sqlite: true });
  api = apiClient(parapet, parapet.tokens.analyst);
});
afterAll(() => parapet.stop());
beforeEach(() => parapet.upstream.clearCalls());

const receipt = async (id: string, query = "") => (await api(`/operations/${id}${query}`)).json;
const deleteFile = { command: "deleteFile", entityId: "pc", parameters: { md5 } };

async function actionsPath() {
  const { account, id } = await parapet.upstream.addIncident(withEntities);
  return `/accounts/${account}/incidents/${id}/actions`;
}

test("a request sent twice with one key is one action, which can be read to its end", async () => {
  const path = await actionsPath();
  const send = () => api(path, { body: deleteFile, headers: { "Idempotency-Key": "once" } });

  const [first, second] = await Promise.all([send(), send()]);

  expect([first.status, second.status, second.json.id]).toEqual([202, 202, first.json.id]);
  await expect
    .poll(() => receipt(first.json.id))
    .toMatchObject({ state: "finished", targets: [{ outcome: "confirmed" }] });
  const { actionId } = (await receipt(first.json.id)).targets[0];
  expect((await api(`${path}/${actionId}`)).json).toMatchObject({
    command: "deleteFile",
    status: "performed",
    history: [{}, {}],
  });
  expect((await api(path)).json).toMatchObject({ items: [{ id: actionId }], nextCursor: null });
  expect(await writes(parapet)).toHaveLength(1);
});

test("an action that was in flight at a kill -9 is unknown, and is not sent again", async () => {
  await parapet.upstream.setFault("hang", { method: "POST", path: "actions" });
  const { json } = await api(await actionsPath(), { body: deleteFile });
  await expect.poll(() => writes(parapet)).toHaveLength(1);

  await parapet.crash(() => parapet.upstream.clearFaults());

  await expect
    .poll(() => receipt(json.id))
    .toMatchObject({
      state: "finished",
      targets: [{ outcome: "unknown", detail: "Parapet stopped while it was sending this." }],
    });
  expect((await api(`/operations/${json.id}/retry`, { method: "POST" })).status).toBe(409);
  expect(await writes(parapet)).toHaveLength(1);
});

test("a change of 300 incidents reports each that is refused, and goes on after a kill -9", async () => {
  const { upstream } = parapet;
  const refused = await Promise.all(
    Array.from({ length: 25 }, (_, n) => upstream.addIncident({ id: `locked-${n}` })),
  );
  const accepted = await upstream.addIncidents(275);
  const targets = [...refused.slice(0, 10), ...accepted, ...refused.slice(10)];
  // A call with no response is confirmed only against a state that was known before it.
  await expect
    .poll(async () => (await api("/incidents?limit=1")).json.total)
    .toBeGreaterThanOrEqual(300);
  const refuse = () =>
    upstream.setFault("error", { method: "PATCH", path: "locked-", status: 409 });
  await refuse();
  await upstream.setFault("hangAfterEffect", { method: "PATCH", after: 100 });

  const { json } = await api("/operations", {
    body: { kind: "setStatus", targets, reason: "Noise", options: { status: "closed" } },
  });
  const hanging = async () => (await writes(parapet)).filter(({ status }) => status === null);
  await expect.poll(hanging, { interval: 200 }).toHaveLength(8);
  await parapet.crash(() => upstream.clearFaults().then(refuse));

  await expect
    .poll(() => receipt(json.id, "?targetLimit=0"), { timeout: 60_000, interval: 200 })
    .toMatchObject({ state: "finished", counts: { confirmed: 275, failed: 25 } });
  const failures = (await receipt(json.id)).targets.filter(
    ({ outcome }: { outcome: string }) => outcome === "failed",
  );
  expect(failures).toMatchObject(
    refused.map(({ id }) => ({ id, detail: expect.stringContaining("409") })),
  );
  expect((await writes(parapet)).map(({ path }) => path.split("/").at(-1)).sort()).toEqual(
    targets.map(({ id }) => id).sort(),
  );
});

test.for([
  [{ kind: "reformat" }, "kind: must be setStatus, assign, isolate"],
  [{ targets: [] }, "targets: is empty"],
  [
    { targets: Array.from({ length: 10_001 }, (_, n) => ({ account: "a", id: String(n) })) },
    "targets: is past the limit of 10,000",
  ],
  [{ options: {} }, "options.status: is required"],
  [
    { options: { status: "new", disposition: "benign" } },
    "options.disposition: goes only with the status closed",
  ],
] as const)("bad request %# is a 400 that names the field", async ([change, detail]) => {
  const body = {
    kind: "setStatus",
    targets: [{ account: "a", id: "1" }],
    options: { status: "closed" },
    ...change,
  };

  expect((await api("/operations", { body })).json).toMatchObject({
    status: 400,
    detail: expect.stringContaining(detail),
  });
});
