import { expect, onTestFinished, test } from "vitest";
import { apiClient } from "@/testing/api-client";
import { startConsole } from "@/testing/console";
import { infected } from "@/testing/containment";
import { md5, withEntities, writes } from "@/testing/operations";

const patiently = { timeout: 60_000, interval: 250 };

test("a kill -9 during a sync and every kind of operation loses nothing, and repeats nothing", async () => {
  const parapet = await startConsole({
    sqlite: true,
    async before(upstream) {
      await upstream.addDevices(8);
      await upstream.addDevice({ host_name: "CUT-OFF", isolation_state: 1 });
      await upstream.addIncident({ id: "open", ...withEntities });
    },
  });
  onTestFinished(parapet.stop);
  const { upstream } = parapet;
  const account = parapet.accounts[0].accountId;
  const api = apiClient(parapet, parapet.tokens.admin);
  const read = (path: string) => async () => (await api(path)).json;
  await expect.poll(read("/devices")).toMatchObject({ total: 9, incomplete: [] });
  await expect.poll(read("/incidents")).toMatchObject({ total: 1, incomplete: [] });
  const devices = (await upstream.devices()).map(({ id }) => ({ account, id }));
  const configurationId = (await upstream.configurations()).findLast(({ type }) => type === 2)?.id;
  const incident = { account, id: "open" };
  const until = new Date(Date.now() + 3_600_000).toISOString();
  const start = async (kind: string, target: unknown, more: object = {}) =>
    (await api("/operations", { body: { kind, targets: [target], reason: "Drill", ...more } }))
      .json;

  // Each write takes effect, and its answer never comes.
  await upstream.setFault("hangAfterEffect", { method: "POST", path: "^/rest" });
  await upstream.setFault("hangAfterEffect", { method: "PATCH" });
  const operations = [
    await start("isolate", devices[0], { until, onExpiry: "release" }),
    await start("release", devices[8]),
    await start("reboot", devices[1], { options: { delayMinutes: 15 } }),
    await start("scan", devices[2], { options: { name: "Sweep" } }),
    await start("assignConfiguration", devices[3], { options: { configurationId } }),
    await start("setStatus", incident, { options: { status: "closed" } }),
    (
      await api(`/accounts/${account}/incidents/open/actions`, {
        body: { command: "deleteFile", entityId: "pc", parameters: { md5 } },
      })
    ).json,
  ];
  await expect.poll(() => writes(parapet)).toHaveLength(7);

  // The passes over devices and incidents each store a few pages, and then hang.
  await upstream.setQuirks({ largestPage: 20 });
  await upstream.setFault("hang", { method: "GET", path: "/devices$", after: 2 });
  await upstream.addDevices(91);
  await api("/sync", { body: { list: "devices", account } });
  await expect.poll(read("/devices")).toMatchObject({ total: expect.toSatisfy((n) => n >= 40) });
  await upstream.setFault("hang", { method: "GET", path: "/incidents$", after: 4 });
  await upstream.addIncidents(199);
  await api("/sync", { body: { list: "incidents", account } });
  await expect.poll(read("/incidents")).toMatchObject({ total: expect.toSatisfy((n) => n > 1) });

  // An assignment makes no call that could be held up, so the kill follows it at once.
  operations.push(await start("assign", incident, { options: { assignee: "admin@corp.example" } }));
  await parapet.restart("SIGKILL", () => upstream.clearFaults());

  const outcomes = async () => {
    const receipts = await Promise.all(operations.map(({ id }) => read(`/operations/${id}`)()));
    return Object.fromEntries(receipts.map(({ kind, targets }) => [kind, targets[0].outcome]));
  };
  await expect.poll(outcomes, patiently).toEqual({
    isolate: "confirmed",
    release: "confirmed",
    reboot: "confirmed",
    // Only the lost answer said which task is this scan's.
    scan: "unknown",
    assignConfiguration: "confirmed",
    setStatus: "confirmed",
    action: "confirmed",
    assign: "confirmed",
  });
  await expect.poll(read("/devices")).toMatchObject({ total: 100, incomplete: [] });
  await expect.poll(read("/incidents")).toMatchObject({ total: 200, incomplete: [] });
  await expect.poll(read("/tasks")).toMatchObject({ items: [{ name: "Sweep" }] });
  expect((await api("/devices?q=isolation:isolated")).json.items).toMatchObject([
    { ...devices[0], isolationRecord: { by: "admin@corp.example", until, onExpiry: "release" } },
  ]);
  expect(await writes(parapet)).toHaveLength(7);
});

test("a kill -9 in the middle of a containment repeats no step, and leaves none out", async () => {
  const parapet = await startConsole({
    sqlite: true,
    async before(upstream) {
      const { id } = await upstream.addDevice({ host_name: "FIN-LT-014", type: 2 });
      await upstream.addIncident(infected(id, "FIN-LT-014", { id: "open" }));
    },
  });
  onTestFinished(parapet.stop);
  const { upstream } = parapet;
  const api = apiClient(parapet, parapet.tokens.analyst);
  const path = `/accounts/${parapet.accounts[0].accountId}/incidents/open/containment`;
  await expect.poll(async () => (await api(path)).json.devices, patiently).toHaveLength(1);
  const { devices } = (await api(path)).json;
  const actions = ["blockProcess", "deleteFile"].map((command) => ({
    entityId: devices[0].id,
    command,
  }));

  await upstream.setFault("hangAfterEffect", { method: "POST", path: "/actions$" });
  const { id } = (await api(path, { body: { devices, actions, reason: "Drill" } })).json;
  await expect.poll(() => writes(parapet), patiently).toHaveLength(2);
  await parapet.restart("SIGKILL", () => upstream.clearFaults());

  await expect
    .poll(async () => (await api(`/operations/${id}`)).json, patiently)
    .toMatchObject({ state: "finished", targetCount: 4, counts: { confirmed: 4 } });
  expect(await writes(parapet)).toMatchObject([
    { path: expect.stringMatching(/isolation$/) },
    { body: { command: "blockProcess" } },
    { body: { command: "deleteFile" } },
    { path: expect.stringMatching(/immediatescan$/) },
  ]);
});
