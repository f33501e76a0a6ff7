import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import type { Db } from "@/lib/db/engine/database";
import { readSettings } from "@/lib/server/core/settings";
import { closeServices, openServices } from "@/lib/server/start/services";
import { apiClient } from "@/testing/api-client";
import { startConsole, type RunningConsole } from "@/testing/console";

const metricsToken = "a-token-for-prometheus";
let parapet: RunningConsole;
let api: ReturnType<typeof apiClient>;

beforeAll(async () => {
  parapet = await startConsole({
    env: { PARAPET_METRICS_TOKEN: metricsToken, PARAPET_TRUST_PROXY: "1" },
  });
  api = apiClient(parapet, parapet.tokens.admin);
});
afterAll(() => parapet.stop());

const get = (path: string, token = "") =>
  fetch(parapet.url + path, { headers: { Authorization: `Bearer ${token}` } });

/** After its greeting, the server prints nothing but JSON. */
const logged = (requestId: string | null) =>
  parapet
    .output()
    .replace(/^[^]*is running at.*\n/, "")
    .split("\n")
    .slice(0, -1)
    .map((line) => JSON.parse(line))
    .filter((line) => line.requestId === requestId);

async function scrape() {
  const text = await (await get("/api/metrics", metricsToken)).text();
  const samples = Array.from(text.matchAll(/^(\w.*) (\S+)$/gm));
  return Object.fromEntries(samples.map(([, name, value]) => [name, Number(value)]));
}

async function withDatabase<Result>(work: (db: Db) => Promise<Result>) {
  const services = await openServices(readSettings(parapet.place.env));
  return work(services.db).finally(() => closeServices(services));
}

test("a request is one line of the log, with its id and nothing that it carried", async () => {
  const idOf = async (path: string, given: string) =>
    (await api(path, { headers: { "X-Request-Id": given } })).headers.get("x-request-id");

  expect(await idOf("/revisions", "poll-from-the-proxy")).toBe("poll-from-the-proxy");
  expect(await idOf("/me", 'not "well" formed')).toMatch(/^[\da-f-]{36}$/);
  await idOf("/incidents?q=confidential", "list-from-the-proxy");

  await expect
    .poll(() => logged("list-from-the-proxy"))
    .toEqual([
      {
        level: "info",
        time: expect.stringMatching(/^\d{4}-.*Z$/),
        requestId: "list-from-the-proxy",
        method: "GET",
        route: "/api/v1/incidents",
        path: "/api/v1/incidents",
        status: 200,
        ms: expect.any(Number),
        msg: "Request",
      },
    ]);
  expect(logged("poll-from-the-proxy")).toEqual([]);
  expect(parapet.output()).not.toMatch(new RegExp(`confidential|${parapet.tokens.admin}`));
});

test("metrics need their own token, and name no account and no record", async () => {
  const { account, id } = await parapet.upstream.addIncident();
  await api(`/accounts/${account}/incidents/${id}`);
  await api("/no/such/route");
  await withDatabase((db) =>
    db.insertInto("jobs").values({ kind: "unheard-of", subject: "", dueAt: 0 }).execute(),
  );
  await parapet.upstream.setFault("error", { path: "threatsync" });
  onTestFinished(() => parapet.upstream.clearFaults());

  expect((await get("/api/metrics")).status).toBe(401);
  expect((await get("/api/metrics", parapet.tokens.admin)).status).toBe(401);
  await expect.poll(scrape, { interval: 250 }).toMatchObject({
    'parapet_http_requests_total{method="GET",route="/api/v1/accounts/{account}/incidents/{id}",status="200"}': 1,
    'parapet_http_request_duration_seconds_count{method="GET",route="unknown"}': 1,
    // One token for the requests' thread, and one for the jobs'.
    'parapet_upstream_calls_total{service="token",outcome="ok"}': 2,
    'parapet_upstream_calls_total{service="incidents",outcome="serverError"}': expect.any(Number),
    'parapet_data_troubled_accounts{resource="incidents"}': 1,
    'parapet_data_troubled_accounts{resource="devices"}': 0,
    'parapet_operations_waiting{state="awaitingApproval"}': 0,
    parapet_jobs_overdue: 1,
    parapet_database_up: 1,
  });
  await parapet.upstream.clearFaults();
  const samples = await scrape();
  expect(samples['parapet_data_age_seconds{resource="devices"}']).toBeGreaterThan(0);
  expect(samples.parapet_upstream_calls_today).toBeGreaterThan(10);
  expect(samples.process_resident_memory_bytes).toBeGreaterThan(10_000_000);
  expect(Object.keys(samples).join()).not.toMatch(new RegExp(`${account}|${id}|no/such`));
});

test("a failure is logged under the request's id, and its figures are absent and not 0", async () => {
  const rename = (from: string, to: string) =>
    withDatabase((db) => db.schema.alterTable(from).renameTo(to).execute());
  await rename("operations", "mislaid");
  const [{ json, headers }, samples] = await Promise.all([api("/operations"), scrape()]);
  await rename("mislaid", "operations");
  const id = headers.get("x-request-id");

  expect(json.detail).toBe(`Parapet failed. Its log has the cause, under the reference ${id}.`);
  await expect
    .poll(() => logged(id))
    .toMatchObject([
      { level: "error", err: { message: expect.stringContaining("operations") } },
      { level: "warn", status: 500 },
    ]);
  expect(samples.parapet_database_up).toBe(0);
  expect(samples).not.toHaveProperty("parapet_jobs_overdue");
});

test("on SIGTERM the server is no longer ready, finishes its requests and frees its jobs", async () => {
  const { account, id } = await parapet.upstream.addIncident();
  const called = async (path: string) =>
    (await parapet.upstream.calls()).some((call) => call.path.includes(path) && !call.status);
  expect(await (await get("/api/ready")).json()).toEqual({ status: "ready" });
  await parapet.upstream.setFault("slow", { method: "PATCH", delayMs: 60_000 });
  const write = api(`/accounts/${account}/incidents/${id}/comments`, { body: { text: "Seen" } });
  await expect.poll(() => called(id)).toBe(true);

  const exit = parapet.signal("SIGTERM");

  await expect.poll(async () => (await get("/api/ready")).status).toBe(503);
  expect(await (await get("/api/health")).json()).toEqual({ status: "ok" });
  await parapet.upstream.clearFaults();
  expect((await write).status).toBe(200);
  expect(await exit).toBe(0);
  const jobs = await withDatabase((db) => db.selectFrom("jobs").select("claim").execute());
  expect(new Set(jobs.map(({ claim }) => claim))).toEqual(new Set([null]));
});
