// Takes the README's picture from a demo of its own. Run `npm run build` first.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { chromium, expect } from "@playwright/test";
import { findBrowser } from "./browser.mjs";
import { root } from "./run.mjs";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function addressOf(demo) {
  for await (const line of createInterface(demo.stdout)) {
    const [, url] = /is running at (\S+)/.exec(line) ?? [];
    if (url) return url;
  }
  throw new Error("The demo did not start.");
}

async function photograph(page, url) {
  const patiently = expect.configure({ timeout: 30_000 });
  await page.goto(url);
  await page.getByRole("button", { name: /^Analyst/ }).click();
  await patiently(page.getByRole("grid")).toBeVisible();
  await patiently(page.getByText("This list may be incomplete")).toBeHidden();
  await page.reload();
  await page.getByRole("row", { name: /mass file encryption/ }).click();
  await patiently(page.getByRole("list", { name: "Timeline" })).toContainText("set the status");
  await patiently(page.getByRole("slider", { name: "Period" })).toBeVisible();
  await page.screenshot({ path: join(root, "docs/images/incidents.png") });
}

const folder = mkdtempSync(join(tmpdir(), "parapet-screenshots-"));
const browser = await chromium.launch({ executablePath: findBrowser() });
const demo = spawn(process.execPath, [join(root, "bin/parapet.mjs"), "demo"], {
  env: { PORT: String(await freePort()), PARAPET_DATA_DIR: folder },
  stdio: ["ignore", "pipe", "inherit"],
});
const ended = once(demo, "exit");
try {
  const viewport = { width: 1440, height: 900 };
  const page = await browser.newPage({ viewport, deviceScaleFactor: 2, timezoneId: "UTC" });
  await photograph(page, await addressOf(demo));
} finally {
  await browser.close();
  demo.kill();
  await ended;
  rmSync(folder, { recursive: true });
}
