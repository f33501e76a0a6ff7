// What narrow tokens do beyond the walk through every route in guards.test.ts.
import { afterAll, beforeAll, expect, test } from "vitest";
import { apiClient, browserClient } from "@/testing/api-client";
import { runCommand } from "@/testing/command";
import { startConsole, testPassword, type RunningConsole } from "@/testing/console";

let parapet: RunningConsole;
let admin: Awaited<ReturnType<typeof browserClient>>;
let north: string;
let harbour: string;

beforeAll(async () => {
  parapet = await startConsole({ secondAccount: true });
  admin = await browserClient(parapet, "admin@corp.example", testPassword);
  [north, harbour] = [parapet.accounts[0].accountId, parapet.accounts[1].accountId];
});
afterAll(() => parapet.stop());

async function tokenOf(name: string, limits: object, owner = admin) {
  const { json } = await owner("/me/tokens", { body: { name, days: 1, ...limits } });
  return apiClient(parapet, json.token);
}
const named = (items: { id: string; name: string }[], name: string) =>
  items.find((one) => one.name === name);

test("the command makes a narrow token, and the audit names it when it is refused", async () => {
  const flags = ["--name", "SIEM", "--read-only", "--account", harbour];
  const { stdout } = await runCommand(
    ["token", "create", "admin@corp.example", ...flags],
    parapet.place,
  );
  const siem = apiClient(parapet, stdout.trim());

  expect((await siem("/accounts")).json.items).toMatchObject([{ id: harbour }]);
  expect((await siem("/sync", { method: "POST" })).json).toMatchObject({
    status: 403,
    detail: "This API token is read-only.",
  });
  const listed = named((await admin("/tokens")).json.items, "SIEM");
  expect(listed).toMatchObject({ readOnly: true, accounts: [harbour] });
  expect((await admin(`/audit?q=${listed?.id}`)).json.items).toMatchObject([
    { event: "sync.started", outcome: "refused", token: { id: listed?.id, name: "SIEM" } },
  ]);
});

test("a token reaches only those of its accounts that its owner reaches now", async () => {
  await parapet.enrol("mover@corp.example", "analyst");
  const mover = await browserClient(parapet, "mover@corp.example", testPassword);
  const both = await tokenOf("Both", { accounts: [north, harbour] }, mover);
  const onlyNorth = await tokenOf("North", { accounts: [north] }, mover);
  const people: { id: string; email: string }[] = (await admin("/people")).json.items;
  const id = people.find(({ email }) => email === "mover@corp.example")?.id;

  await admin(`/people/${id}`, { method: "PATCH", body: { scope: [harbour] } });

  expect((await both("/me")).json.scope).toEqual([harbour]);
  expect((await onlyNorth("/accounts")).json.items).toEqual([]);
  expect((await onlyNorth(`/incidents?account=${north}`)).status).toBe(404);
  for (const accounts of [[north], ["ACC-0"], []]) {
    expect(
      (await mover("/me/tokens", { body: { name: "More", days: 1, accounts } })).json,
    ).toMatchObject({ status: 400, field: "accounts" });
  }
});

test("a narrow token cannot make, see, resume or revoke a wider one", async () => {
  await tokenOf("Wide", {});
  const narrow = await tokenOf("Narrow", { accounts: [north] });
  const wide = named((await admin("/me/tokens")).json.items, "Wide")?.id;

  expect((await narrow("/me/tokens")).json.items).toMatchObject([{ name: "Narrow" }]);
  expect([
    (await narrow("/me/tokens", { body: { name: "Wider", days: 1 } })).status,
    (await narrow(`/me/tokens/${wide}/resume`, { method: "POST" })).status,
    (await narrow(`/me/tokens/${wide}`, { method: "DELETE" })).status,
    (await narrow(`/tokens/${wide}/resume`, { method: "POST" })).status,
  ]).toEqual([403, 404, 404, 403]);
});

test("a narrow token gets nothing wider from its owner's requests, views or schedules", async () => {
  const narrow = await tokenOf("Harbour", { accounts: [harbour] });
  const block = {
    body: { command: "blockAddress", parameters: { address: "203.0.113.77" }, accounts: [north] },
    headers: { "Idempotency-Key": "once" },
  };
  const view = { body: { list: "incidents", name: "Mine" } };
  const schedule = { body: { name: "Nightly", q: "", cron: "0 22 29 2 *", timeZone: "UTC" } };
  expect((await apiClient(parapet, parapet.tokens.admin)("/actions", block)).status).toBe(202);
  await admin("/views", view);
  const ownersSchedule = (await admin("/schedules", schedule)).json.id;

  expect([
    (await narrow("/actions", block)).status,
    (await narrow("/views", view)).status,
    (await narrow(`/schedules/${ownersSchedule}/run`, { method: "POST" })).status,
    (await narrow("/schedules", schedule)).status,
  ]).toEqual([404, 409, 404, 201]);
  expect((await admin("/audit?q=event:schedule.added&limit=1")).json.items).toMatchObject([
    { token: { name: "Harbour" }, details: { accounts: [harbour] } },
  ]);
});
