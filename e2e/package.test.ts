import { execFile } from "node:child_process";
import { cpSync, existsSync, lstatSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { apiClient, postAuthForm } from "@/testing/api-client";
import { freePort, runCommand, startCommand } from "@/testing/command";
import { pdfText } from "@/testing/pdf";
import { freshStorage } from "@/testing/storage";

const checkout = resolve(import.meta.dirname, "..");
const sqliteModule = "node_modules/better-sqlite3/build/Release/better_sqlite3.node";
// On disk, because a folder in memory may not allow programs to run.
const { folder, remove } = await freshStorage({ sqlite: true, parent: tmpdir() });
const installed = join(folder, "node_modules/parapet");
let tarball: { filename: string; version: string; size: number; files: { path: string }[] };
let asInstalled: string[];

// Without scripts, npm neither builds again nor compiles SQLite.
const npm = async (cwd: string, args: string[]) =>
  (await promisify(execFile)("npm", [...args, "--ignore-scripts"], { cwd })).stdout;

const contents = () =>
  readdirSync(installed, { recursive: true, encoding: "utf8" }).map(
    (name) => `${name} ${lstatSync(join(installed, name)).mtimeMs}`,
  );

async function place() {
  const env = { PORT: String(await freePort()) };
  const bin = join(folder, "node_modules/.bin/parapet");
  return { folder, env, bin, url: `http://localhost:${env.PORT}` };
}

beforeAll(async () => {
  [tarball] = JSON.parse(await npm(checkout, ["pack", "--json", "--pack-destination", folder]));
  // Fetching and unpacking these would take most of the time. npm still checks their versions.
  const linked = ["next", "react", "react-dom"].map((name) => [
    name,
    `file:${join(checkout, "node_modules", name)}`,
  ]);
  writeFileSync(
    join(folder, "package.json"),
    JSON.stringify({ dependencies: Object.fromEntries(linked) }),
  );
  const quickly = ["--prefer-offline", "--no-audit", "--no-fund"];
  await npm(folder, ["install", `./${tarball.filename}`, ...quickly]);
  // Only a Node older than 22.14 needs it, and so has it.
  if (existsSync(join(checkout, sqliteModule)))
    cpSync(join(checkout, sqliteModule), join(folder, sqliteModule));
  asInstalled = contents();
}, 180_000);
afterAll(remove);

test("the tarball is small, and holds no source, cache or path of the machine that built it", () => {
  const paths = tarball.files.map(({ path }) => path);
  const namesCheckout = (path: string) =>
    new RegExp(`["'\`(]${checkout}["'\`/]`).test(readFileSync(join(installed, path), "utf8"));

  expect(tarball.size).toBeLessThan(9_000_000);
  expect(paths.filter((path) => /\.(map|tsx?)$|^\.next\/(cache|dev)\/|^\.env$/.test(path))).toEqual(
    [],
  );
  expect(paths).toContain("dist/workers/pdf/Geist-LICENSE.txt");
  expect(paths.filter(namesCheckout)).toEqual([]);
});

test("the installed `demo` serves pages, their files, the API and a PDF, and leaves its folder alone", async () => {
  const { url, ...where } = await place();
  const demo = await startCommand(["demo"], where);
  onTestFinished(() => demo.stop("SIGKILL"));
  const { cookie } = await postAuthForm(url, "callback/demo", { role: "analyst" });
  const get = (path: string) => fetch(url + path, { headers: { cookie }, redirect: "manual" });

  const page = await (await get("/incidents")).text();
  const files = [...new Set(page.match(/\/_next\/static\/[\w./~-]+\.(js|css)/g)), "/icon.svg"];
  const statuses = await Promise.all(files.map(async (file) => (await get(file)).status));

  expect(page).toContain("<title>Incidents · Parapet</title>");
  expect(files.length).toBeGreaterThan(5);
  expect(new Set(statuses)).toEqual(new Set([200]));
  expect((await get("/_next/image?url=/icon.svg&w=64&q=75")).status).toBe(404);
  expect(await (await get("/robots.txt")).text()).toBe("User-agent: *\nDisallow: /\n");
  await expect
    .poll(async () => (await (await get("/api/v1/incidents")).json()).total)
    .toBeGreaterThan(0);
  const { account, id } = await vi.waitUntil(
    async () => (await (await get("/api/v1/cases")).json()).items[0],
    30_000,
  );
  const pdf = await (await get(`/api/v1/accounts/${account}/cases/${id}/report`)).arrayBuffer();
  expect(await pdfText(pdf)).toMatch(/^.*Case write-up.*What happened.*Page 1 of/);
  expect(Buffer.from(pdf).toString("latin1")).toContain("+Geist-Regular");
  expect(await demo.stop()).toBe(0);
  expect(contents()).toEqual(asInstalled);
});

test("the installed `serve` keeps its data in the working folder", async () => {
  const { url, ...where } = await place();
  const add = ["user", "add", "ana@corp.example", "--role", "admin", "--password-stdin"];
  await runCommand(add, where, "correct horse battery staple");
  const { stdout: token } = await runCommand(["token", "create", "ana@corp.example"], where);
  const server = await startCommand(["serve"], where);
  onTestFinished(() => server.stop("SIGKILL"));
  const api = apiClient({ url }, token.trim());

  expect((await api("/me")).json).toMatchObject({ role: "admin" });
  expect((await runCommand(["--version"], where)).stdout).toBe(`${tarball.version}\n`);
  expect((await api("/openapi.json")).json.info.version).toBe(tarball.version);
  // These two run in worker files.
  expect((await api("/audit?q=nothing")).json).toMatchObject({ total: 0 });
  expect((await api("/devices/match", { body: "ws-1" })).json.unmatched).toEqual(["ws-1"]);
  expect(await (await fetch(`${url}/login`)).text()).toContain("Password");
  expect(await server.stop()).toBe(0);
  expect(readdirSync(join(folder, "data"))).toContain("parapet.db");
  expect(contents()).toEqual(asInstalled);
});
