import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { SimulatorControl } from "@/simulator/control/client";
import { apiClient, postAuthForm } from "@/testing/api-client";
import { freePort, runCommand, startCommand } from "@/testing/command";
import { startDemo } from "@/testing/console";
import { freshStorage } from "@/testing/storage";

/** The first sync of the demo is seconds of work, which frequent requests would only slow down. */
const wholeSync = { timeout: 150_000, interval: 500 };

async function emptyFolder() {
  const storage = await freshStorage({ sqlite: true });
  onTestFinished(storage.remove);
  return storage.folder;
}

test(
  "`demo` beside a .env that names a real upstream and database touches neither",
  { timeout: 240_000 },
  async () => {
    let connections = 0;
    const tripwire = createServer((socket) => ((connections += 1), socket.destroy())).listen(
      0,
      "127.0.0.1",
    );
    await once(tripwire, "listening");
    onTestFinished(() => void tripwire.close());
    const real = `127.0.0.1:${(tripwire.address() as AddressInfo).port}`;
    const [folder, port] = [await emptyFolder(), await freePort()];
    const settings = {
      PORT: String(port),
      DATABASE_URL: `postgres://parapet@${real}/parapet`,
      HTTPS_PROXY: `http://${real}`,
      PARAPET_SECRET: "s".repeat(32),
      PARAPET_URL: "https://parapet.example",
      PARAPET_UPSTREAM_URL: `http://${real}`,
      PARAPET_TOKEN_URL: `http://${real}`,
      PARAPET_ACCOUNT_ID: "ACC-REAL",
      PARAPET_ACCESS_ID: "real",
      PARAPET_ACCESS_PASSWORD: "real",
      PARAPET_API_KEY: "real",
    };
    writeFileSync(
      join(folder, ".env"),
      Object.entries(settings)
        .map(([name, value]) => `${name}=${value}\n`)
        .join(""),
    );
    mkdirSync(join(folder, "data"));
    writeFileSync(join(folder, "data/parapet.db"), "the real database");

    const demo = await startCommand(["demo"], { folder, env: settings });
    onTestFinished(() => demo.stop("SIGKILL"));
    const url = `http://localhost:${port}`;
    const { cookie } = await postAuthForm(url, "callback/demo", { role: "analyst" });
    const get = async (path: string) =>
      (await apiClient({ url })(path, { headers: { cookie } })).json;

    expect(await get("/me")).toMatchObject({
      role: "analyst",
      simulated: true,
      accounts: [{ name: "Harbour" }, { name: "Northmill" }],
    });
    await expect
      .poll(async () => (await get("/incidents?limit=1")).total, wholeSync)
      .toBeGreaterThanOrEqual(2_000);
    expect(await demo.stop()).toBe(0);
    expect(connections).toBe(0);
    expect(readdirSync(join(folder, "data")).sort()).toEqual(["demo", "parapet.db"]);
    expect(readFileSync(join(folder, "data/parapet.db"), "utf8")).toBe("the real database");
  },
);

test(
  "the demo's rules leave the seeded ransomware alone, and each new one is grouped and contained",
  { timeout: 240_000 },
  async () => {
    const { url, stop } = await startDemo();
    onTestFinished(stop);
    const { cookie } = await postAuthForm(url, "callback/demo", { role: "analyst" });
    const api = (path: string, method = "GET") =>
      apiClient({ url })(path, { method, headers: { cookie, origin: url } });
    const items = (path: string) => async () => (await api(path)).json.items;
    await expect.poll(items("/rules?sort=action"), wholeSync).toMatchObject([
      { mode: "observe", action: { kind: "close" }, lastHitAt: expect.any(String) },
      { mode: "on", action: { kind: "contain" } },
    ]);

    // The route's attack takes half a minute, so the one that is followed here comes all at once.
    const upstream = new SimulatorControl((await api("/me")).json.simulatorUrl);
    const { account, incidents } = await upstream.startRansomware({ seconds: 0 });
    await expect
      .poll(items("/operations?q=by:rule&sort=state"), wholeSync)
      .toMatchObject([
        { state: "awaitingApproval", targets: [{ label: expect.stringMatching(/^SRV-/) }, {}] },
        { targets: [{ label: expect.stringMatching(/^ENG-(LT|WS)-/), outcome: "confirmed" }, {}] },
      ]);
    const cases = items(`/cases?account=${account}&q=status:open`);
    await expect.poll(cases, wholeSync).toHaveLength(2);
    const [{ case: id }] = await items("/incidents?q=inv_0413.exe")();
    const grouped = (await api(`/accounts/${account}/cases/${id}`)).json.incidents;
    expect(grouped.map((one: { id: string }) => one.id).sort()).toEqual(incidents.sort());

    await expect
      .poll(items("/cases?q=status:closed"), wholeSync)
      .toMatchObject([{ incidentCount: 3 }, { incidentCount: 3 }]);
    expect((await api("/incidents?q=closedBy:rule&limit=1")).json.total).toBeGreaterThan(10);
    expect((await api(`/risk?days=90&account=${account}`)).json.trendHoles).toHaveLength(3);
    expect((await api("/events?q=before:14d&limit=1")).json.total).toBeGreaterThan(100);

    expect(await api("/demo/attack", "POST")).toMatchObject({
      status: 202,
      json: { file: "inv_0414.exe" },
    });
    await expect.poll(items("/incidents?q=cdn-0414.example")).toHaveLength(1);
  },
);

test("`demo` starts again after a kill, but not over a running demo", async () => {
  const folder = await emptyFolder();
  const place = async () => ({ folder, env: { PORT: String(await freePort()) } });
  const first = await startCommand(["demo"], await place());

  const refused = await runCommand(["demo"], await place());
  await first.stop("SIGKILL");
  const second = await startCommand(["demo"], await place());

  expect(refused.stderr).toContain("Another demo is running");
  expect(await second.stop()).toBe(0);
});

test("`demo` leaves alone a folder that is not its own", async () => {
  const folder = await emptyFolder();
  mkdirSync(join(folder, "data/demo"), { recursive: true });
  writeFileSync(join(folder, "data/demo/parapet.db"), "someone's data");

  const { stderr } = await runCommand(["demo"], {
    folder,
    env: { PORT: String(await freePort()) },
  });

  expect(stderr).toContain("holds files that are not the demo's");
  expect(readFileSync(join(folder, "data/demo/parapet.db"), "utf8")).toBe("someone's data");
});
