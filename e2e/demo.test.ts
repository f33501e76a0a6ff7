import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { apiClient, postAuthForm } from "@/testing/api-client";
import { freePort, runCommand, startCommand } from "@/testing/command";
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
