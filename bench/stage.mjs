// The production build and the simulator, each a process of its own, on loopback.
import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseEnv } from "node:util";
import { freePort } from "../scripts/free-port.mjs";
import { root } from "../scripts/run.mjs";
import { processorSecondsOf } from "./processes.mjs";

const binOf = (build) => join(build, "bin/parapet.mjs");
export const person = { email: "bench@corp.example", password: "a password for the benchmark" };

function start(build, args, options, ready) {
  const child = spawn(process.execPath, [binOf(build), ...args], {
    ...options,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const kill = () => child.kill("SIGKILL");
  process.once("exit", kill);
  child.once("close", () => process.off("exit", kill));
  let output = "";
  return new Promise((resolve, reject) => {
    child.stdout.on("data", (chunk) => ready.test((output += chunk)) && resolve({ child, output }));
    child.once("close", () => reject(new Error(`parapet ${args[0]} ended`)));
  });
}

/**
 * Parapet is started with no account. `connect()` gives it both, and so begins the first sync. It is
 * this checkout's and on SQLite, unless it is given another `build` or a `database` of postgres.mjs.
 */
export async function openStage({
  incidents,
  devices,
  managed = 0,
  arrivals = 1,
  settings = {},
  build = root,
  database,
}) {
  const folder = mkdtempSync(join(tmpdir(), "parapet-bench-"));
  const port = await freePort();
  const env = {
    PORT: String(port),
    PARAPET_DATA_DIR: join(folder, "data"),
    PARAPET_LOG_LEVEL: "error",
    PARAPET_METRICS_TOKEN: "a-token-for-the-benchmark",
    ...(database && { DATABASE_URL: database.url, PARAPET_SECRET: randomUUID() }),
    ...settings,
  };
  const place = { cwd: folder, env };
  const command = (args, input) =>
    execFileSync(process.execPath, [binOf(build), ...args], { ...place, input })
      .toString()
      .trim();

  const flags = { port: 0, incidents, devices, managed, arrivals };
  const simulator = await start(
    root,
    [
      "simulator",
      ...Object.entries(flags).flatMap(([name, value]) => [`--${name}`, String(value)]),
    ],
    place,
    /# Harbour[^]*RESOURCE_ID=\d+\n/,
  );
  const accounts = simulator.output.split("\n\n").slice(1).map(parseEnv);
  command(["user", "add", person.email, "--role", "admin", "--password-stdin"], person.password);
  const headers = { Authorization: `Bearer ${command(["token", "create", person.email])}` };
  const server = await start(build, ["serve"], place, /is running at/);
  const url = `http://127.0.0.1:${port}`;
  const upstreamUrl = accounts[0].PARAPET_UPSTREAM_URL;

  async function api(path, body, method = "POST") {
    const sending = body && {
      method,
      body: typeof body === "string" ? body : JSON.stringify(body),
    };
    const response = await fetch(`${url}/api/v1${path}`, { headers, ...sending });
    if (response.ok) return response;
    const message = `${path} answered ${response.status}: ${await response.text()}`;
    throw Object.assign(new Error(message), { status: response.status });
  }

  return {
    url,
    accounts,
    command,
    dataDir: env.PARAPET_DATA_DIR,
    api,
    json: async (path, body) => (await api(path, body)).json(),
    health: async () => (await fetch(`${url}/api/health`)).json(),
    control: async (name, body = {}) =>
      (
        await fetch(`${upstreamUrl}/control/${name}`, {
          method: "POST",
          body: JSON.stringify(body),
        })
      ).json(),
    /** The server's, on all of its threads, and PostgreSQL's. */
    async processorSeconds() {
      // The build that this one is compared with has no metrics.
      if (build !== root) return processorSecondsOf(server.child.pid);
      const metrics = await fetch(`${url}/api/metrics`, {
        headers: { Authorization: `Bearer ${env.PARAPET_METRICS_TOKEN}` },
      });
      const [, own] = /^process_cpu_seconds_total (\S+)$/m.exec(await metrics.text());
      return Number(own) + (database?.processorSeconds() ?? 0);
    },
    memoryMb: () =>
      Number(execFileSync("ps", ["-o", "rss=", "-p", String(server.child.pid)])) / 1024,
    async connect() {
      for (const account of accounts) {
        await api("/connections", {
          name: account.PARAPET_ACCOUNT_NAME,
          url: upstreamUrl,
          dialect: account.PARAPET_UPSTREAM_DIALECT,
          accountId: account.PARAPET_ACCOUNT_ID,
          accessId: account.PARAPET_ACCESS_ID,
          accessPassword: account.PARAPET_ACCESS_PASSWORD,
          apiKey: account.PARAPET_API_KEY,
          mfaResourceId: account.PARAPET_MFA_RESOURCE_ID,
        });
      }
    },
    async close() {
      for (const { child } of [server, simulator]) {
        if (child.kill("SIGKILL")) await once(child, "close");
      }
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
