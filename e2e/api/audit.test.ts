import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { routes } from "@/lib/api/routes";
import { apiClient } from "@/testing/api-client";
import { startConsole, type RunningConsole } from "@/testing/console";
import { startReceiver } from "@/testing/receiver";

let parapet: RunningConsole;
let admin: ReturnType<typeof apiClient>;

beforeAll(async () => {
  parapet = await startConsole({ secondAccount: true });
  admin = apiClient(parapet, parapet.tokens.admin);
});
afterAll(() => parapet.stop());

const found = async (q: string) => (await admin(`/audit?q=${encodeURIComponent(q)}`)).json.items;

test("an admin limited to an account sees only its records, in rows, facets, histogram and CSV", async () => {
  const [north, harbour] = parapet.accounts.map(({ accountId }) => accountId);
  const limited = apiClient(parapet, await parapet.enrol("local@corp.example", "admin", [north!]));
  const here = await parapet.upstream.addDevice({ host_name: "HERE" });
  const there = await parapet.upstream.addDevice({ host_name: "THERE", account: harbour });
  await admin("/sync", { method: "POST" });
  await vi.waitUntil(async () => (await admin("/devices")).json.total === 2, 30_000);
  const analyst = apiClient(parapet, parapet.tokens.analyst);
  await admin("/operations", { body: { kind: "isolate", targets: [here], reason: "Ours" } });
  await analyst("/operations", { body: { kind: "isolate", targets: [there], reason: "Theirs" } });
  await analyst("/operations", {
    body: { kind: "isolate", targets: [here, there], reason: "Both" },
  });
  await admin("/schedules", {
    body: { name: "Leap", targets: [here], cron: "0 0 29 2 *", timeZone: "UTC" },
  });
  await admin(`/sync?list=devices&account=${north}`, { method: "POST" });

  expect(await found("both")).toMatchObject([
    {
      account: null,
      reason: "Both",
      details: { accounts: [north, harbour], targets: ["HERE", "THERE"] },
    },
  ]);
  const { items, facets } = (await limited("/audit?facets=true&sort=timestamp")).json;
  expect(items).toMatchObject([
    { event: "operation.requested", account: north, reason: "Ours" },
    { event: "schedule.added", account: north, details: { name: "Leap" } },
    { event: "sync.started", account: north, target: "devices" },
  ]);
  expect(facets.actor).toEqual([
    { value: "admin@corp.example", label: "admin@corp.example", count: 3 },
  ]);
  expect(facets.event).toContainEqual({ value: "sync.started", label: "Sync started", count: 1 });
  const { buckets } = (await limited("/audit/histogram?q=who:analyst@corp.example")).json;
  expect(buckets.flatMap(({ counts }: { counts: object }) => Object.keys(counts))).toEqual([]);
  const csv = (await limited("/audit?format=csv")).bytes.toString();
  expect(csv).toContain(",Ours,succeeded,");
  expect(csv).not.toMatch(/Theirs|Both|THERE|connection\.|person\.|token\./);
});

test("a refused read is recorded, and a refused request keeps its reason", async () => {
  await apiClient(parapet, parapet.tokens.viewer)("/audit?q=private");
  const targets = [{ account: "ACC-0", id: "pc" }];
  await admin("/operations", { body: { kind: "isolate", targets, reason: "A hunch" } });

  expect(await found("outcome:refused via:token address:127.0.0.1")).toMatchObject([
    { event: "operation.requested", reason: "A hunch", details: { kind: "isolate" } },
    { event: "access.refused", actor: "viewer@corp.example", target: "/api/v1/audit" },
  ]);
});

test("a webhook's address and secret reach neither the audit nor a later answer", async ({
  onTestFinished,
}) => {
  const receiver = await startReceiver();
  onTestFinished(receiver.close);
  const { id, signingSecret } = (
    await admin("/webhooks", { body: { name: "SIEM", format: "json", url: receiver.url } })
  ).json;
  const body = { url: `${receiver.url}-2`, newSecret: true };
  const changed = (await admin(`/webhooks/${id}`, { method: "PATCH", body })).json;
  receiver.answer({ status: 500 });
  const tested = await admin(`/webhooks/${id}/test`, { method: "POST" });

  expect(receiver.received).toMatchObject([{ path: "/hooks/secret-path-2" }]);
  expect(changed.signingSecret).not.toBe(signingSecret);
  expect(await found("event:webhook.*")).toMatchObject([
    { event: "webhook.tested", outcome: "failed" },
    { event: "webhook.changed", details: { addressReplaced: true, secretReplaced: true } },
    { event: "webhook.added", details: { host: receiver.host } },
  ]);
  for (const { bytes } of [tested, await admin("/audit?format=csv"), await admin("/webhooks")])
    expect(bytes.toString()).not.toMatch(
      new RegExp(`secret-path|${signingSecret}|${changed.signingSecret}`),
    );
});

test("the audit has no route but reads", async () => {
  const [record] = await found("");
  const declared = [...routes.values()].filter(({ path }) => path.includes("audit"));

  expect(declared.map(({ method }) => method)).toEqual(["GET", "GET"]);
  for (const method of ["POST", "PUT", "PATCH", "DELETE"]) {
    for (const path of ["/audit", `/audit/${record.id}`])
      expect([404, 405]).toContain((await admin(path, { method })).status);
  }
  expect(await found(`id:${record.id}`)).toEqual([record]);
});
