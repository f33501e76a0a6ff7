// These tests share two servers and run in order: the last one kills the first server.
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { connect } from "@/lib/db/engine/database";
import { addPerson } from "@/lib/server/auth/people";
import { readSettings } from "@/lib/server/core/settings";
import { createToken } from "@/lib/server/people/tokens";
import { closeServices, openServices } from "@/lib/server/start/services";
import { SimulatorControl } from "@/simulator/control/client";
import { startSimulator } from "@/simulator/start";
import { apiClient, postAuthForm, signIn } from "@/testing/api-client";
import { startCluster } from "@/testing/cluster";
import { freePort, startCommand } from "@/testing/command";
import { cheapHash, testPassword } from "@/testing/console";
import { admin, writes } from "@/testing/operations";
import { connectionEnv, freshStorage } from "@/testing/storage";

const endings: (() => Promise<unknown>)[] = [];
const withinAMinute = { timeout: 60_000, interval: 250 };

async function startTwoServers() {
  const [cluster, simulator, storage] = await Promise.all([
    startCluster(),
    startSimulator({ actionMs: 0 }),
    freshStorage({ sqlite: true }),
  ]);
  endings.push(cluster.remove, () => simulator.close(), storage.remove);
  const upstream = new SimulatorControl(simulator.url);
  const devices = await upstream.addDevices(5);
  const env = {
    ...connectionEnv(simulator.url, simulator.accounts[0]),
    DATABASE_URL: cluster.url,
    PARAPET_SECRET: "a secret for tests, long enough to be accepted",
  };
  async function serve(port: number) {
    const place = { folder: storage.folder, env: { ...env, PORT: String(port) } };
    const server = await startCommand(["serve"], place);
    endings.push(() => server.stop("SIGKILL"));
    return { ...server, url: `http://localhost:${port}` };
  }
  const ports = await Promise.all([freePort(), freePort()]);
  const [one, two] = await Promise.all([serve(ports[0]), serve(ports[1])]);

  const services = await openServices(readSettings(env));
  await addPerson(services, { ...admin, scope: "all" }, cheapHash);
  await addPerson(services, { email: "ana@corp.example", role: "viewer", scope: "all" }, cheapHash);
  const token = await createToken(services, admin.email);
  await closeServices(services);
  return {
    cluster,
    upstream,
    devices: devices.map(({ account, id }) => ({ account, id })),
    first: { ...one, api: apiClient(one, token) },
    second: { ...two, api: apiClient(two, token) },
  };
}

describe.skipIf(!process.env.TEST_DATABASE_URL)("two servers on one PostgreSQL", () => {
  let site: Awaited<ReturnType<typeof startTwoServers>>;
  type Server = typeof site.first;

  beforeAll(async () => {
    site = await startTwoServers();
  });
  afterAll(async () => {
    for (const end of endings.splice(0).reverse()) await end();
  });

  const sent = async () => (await writes(site)).map(({ path }) => path.split("/").at(-1)).sort();
  const read = (server: Server, path: string) => async () => (await server.api(path)).json;
  const statusWith = async (server: Server, cookie: string) =>
    (await apiClient(server)("/me", { headers: { cookie } })).status;
  const request = (server: Server, kind: string, device: number, more: object = {}) =>
    server.api("/operations", {
      body: { kind, targets: [site.devices[device]], reason: "Ransomware", ...more },
      headers: { "Idempotency-Key": `${kind} ${device}` },
    });
  const confirmed = { state: "finished", targets: [{ outcome: "confirmed" }] };

  test("started together on an empty database, they migrate it once and connect one account", async () => {
    const db = connect({ url: site.cluster.url });
    const times = await db.selectFrom("migrations").select("appliedAt").distinct().execute();
    await db.destroy();

    expect(times).toHaveLength(1);
    for (const server of [site.first, site.second]) {
      expect((await server.api("/accounts")).json.items).toHaveLength(1);
      await expect.poll(read(server, "/devices")).toMatchObject({ total: 5, incomplete: [] });
      expect(server.output()).not.toContain("failed");
    }
  });

  test("a sign-in, its end and the limit on failures hold on both", async () => {
    const { first, second } = site;
    const { cookie } = await signIn(first.url, "ana@corp.example", testPassword);
    expect(await statusWith(second, cookie)).toBe(200);
    await postAuthForm(second.url, "signout", {}, { cookie });
    expect(await statusWith(first, cookie)).toBe(401);

    const burst = Array.from({ length: 14 }, (_, n) =>
      signIn((n % 2 ? first : second).url, "ana@corp.example", "wrong"),
    );
    const statuses = (await Promise.all(burst)).map(({ status }) => status);
    expect(statuses.sort()).toEqual([...Array(10).fill(401), ...Array(4).fill(429)]);
  });

  test("an operation, a schedule and a timed release each happen once, and so does the sync", async () => {
    const { first, second, upstream } = site;
    await expect
      .poll(async () => (await first.api("/sync")).json.items.flatMap(incompleteOf))
      .toEqual([]);
    const from = Date.now();
    await upstream.clearCalls();
    const soon = new Date(from + 10_000).toISOString();

    const [one, other] = await Promise.all(
      [first, second].map((server) =>
        request(server, "isolate", 0, { until: soon, onExpiry: "release" }),
      ),
    );
    const schedule = await second.api("/schedules", {
      body: { name: "Once", kind: "scan", q: "", at: soon, timeZone: "UTC" },
    });
    await first.api("/sync", { body: { list: "tasks", account: site.devices[0]?.account } });

    expect([one?.status, other?.status, other?.json.id]).toEqual([202, 202, one?.json.id]);
    await expect
      .poll(read(first, "/operations?q=kind:release"), withinAMinute)
      .toMatchObject({ items: [confirmed] });
    await expect
      .poll(read(first, `/schedules/${schedule.json.id}`))
      .toMatchObject({ runs: [{ outcome: "started", tasks: [{}] }] });
    const calls = await upstream.calls();
    const polls = calls.filter(
      ({ path, query }) => path.endsWith("/incidents") && query.sortBy === "lastUpdateTime",
    );
    expect(await sent()).toEqual(["immediatescan", "isolation", "noisolation"]);
    expect(calls.filter(({ path }) => path.endsWith("/tasks"))).toHaveLength(1);
    // One poll every five seconds, and one more that may have been under way.
    expect(polls.length).toBeLessThanOrEqual(Math.floor((Date.now() - from) / 5_000) + 2);
  });

  test("a restart of the database is a 503 that signs nobody out, and then all work goes on", async () => {
    const { first, second, upstream, cluster } = site;
    const { cookie } = await signIn(first.url, admin.email, testPassword);
    await upstream.clearCalls();
    await upstream.setFault("slowAnswer", { path: "/isolation$", delayMs: 600_000 });
    const inFlight = await request(first, "isolate", 1);
    await expect.poll(sent).toEqual(["isolation"]);

    await cluster.stop();
    // The upstream now answers a server that cannot store the answer.
    await upstream.clearFaults();
    const incident = await upstream.addIncident();
    for (const server of [first, second]) {
      const page = await fetch(`${server.url}/incidents`, {
        headers: { cookie },
        redirect: "manual",
      });
      expect([page.headers.get("location"), page.headers.getSetCookie()]).toEqual([null, []]);
      expect(await statusWith(server, cookie)).toBe(503);
      expect((await signIn(server.url, admin.email, testPassword)).status).toBe(503);
      expect((await request(server, "isolate", 2)).json).toMatchObject({
        status: 503,
        detail: "Parapet cannot reach its database. Try again shortly.",
      });
    }
    await cluster.start();

    expect([await statusWith(first, cookie), await statusWith(second, cookie)]).toEqual([200, 200]);
    const afterwards = await request(second, "reboot", 2, { options: { delayMinutes: 15 } });
    for (const { json } of [inFlight, afterwards]) {
      await expect
        .poll(read(second, `/operations/${json.id}`), withinAMinute)
        .toMatchObject(confirmed);
    }
    await expect
      .poll(read(first, "/incidents"))
      .toMatchObject({ items: [incident], incomplete: [] });
    expect(await sent()).toEqual(["action", "isolation"]);
  });

  test("when one is killed with an operation and the poll in hand, the other takes them over", async () => {
    const { first, second, upstream } = site;
    const incidents = await upstream.addIncidents(20);
    await expect.poll(read(first, "/incidents")).toMatchObject({ total: 21 });
    // While the second is frozen, only the first can take up work.
    second.signal("SIGSTOP");
    await upstream.clearCalls();
    await upstream.setFault("hangAfterEffect", { method: "PATCH" });
    const { json } = await first.api("/operations", {
      body: { kind: "setStatus", targets: incidents, options: { status: "closed" } },
    });
    await expect.poll(sent, withinAMinute).toHaveLength(8);
    await upstream.setFault("hang", { method: "GET", path: "/incidents$" });
    await expect
      .poll(async () => (await upstream.calls()).filter(({ status }) => status === null))
      .toContainEqual(expect.objectContaining({ method: "GET" }));

    second.signal("SIGCONT");
    await first.stop("SIGKILL");
    await upstream.clearFaults();
    await upstream.addIncident();

    await expect
      .poll(read(second, `/operations/${json.id}`), withinAMinute)
      .toMatchObject({ state: "finished", counts: { confirmed: 20 } });
    await expect.poll(read(second, "/incidents")).toMatchObject({ total: 22, incomplete: [] });
    expect(await sent()).toEqual(incidents.map(({ id }) => id).sort());
  });
});

const incompleteOf = ({ incomplete }: { incomplete: string[] }) => incomplete;
