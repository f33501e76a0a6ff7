// Takes the README's pictures from a demo of its own. Run `npm run build` first.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { chromium, expect } from "@playwright/test";
import { findBrowser } from "./browser.mjs";
import { freePort } from "./free-port.mjs";
import { root } from "./run.mjs";

const patiently = expect.configure({ timeout: 60_000 });
const button = (page, name) => page.getByRole("button", { name });
const small = { width: 1120, height: 760 };

/** Each is taken as its role, once `stage` has put the page in the state to show. */
const pictures = {
  case: {
    role: "Analyst",
    path: "/cases",
    viewport: { width: 1440, height: 900 },
    async stage(page) {
      await page.getByRole("row", { name: /Ransomware/ }).click();
      await page.getByRole("link", { name: "Full page" }).click();
      await page.waitForURL(/\/cases\/.+/);
      await patiently(page.getByRole("region", { name: "How it spread" })).toContainText(
        "FIN-LT-014",
      );
      await patiently(page.getByRole("region", { name: "To do" })).toContainText("Isolate");
    },
  },
  incidents: {
    role: "Analyst",
    path: "/incidents",
    viewport: { width: 1440, height: 900 },
    async stage(page) {
      await page.getByRole("row", { name: /mass file encryption/ }).click();
      await patiently(page.getByRole("list", { name: "Timeline" })).toContainText("set the status");
      await patiently(page.getByRole("slider", { name: "Period" })).toBeVisible();
      await patiently(page.getByText("Same hash").first()).toBeVisible();
    },
  },
  risk: {
    role: "Viewer",
    path: "/risk",
    viewport: small,
    stage: (page) => patiently(page.locator(".recharts-surface").first()).toBeVisible(),
  },
  isolation: {
    role: "Admin",
    path: "/devices?account=ACC-1048213",
    viewport: small,
    async stage(page) {
      await button(page, "Paste a list…").click();
      await page
        .getByRole("textbox", { name: "Hosts" })
        .fill("FIN-LT-014\nFIN-LT-022\nSRV-FILE-02");
      await button(page, "Find devices").click();
      await button(page, "Select 3 devices").click();
      await button(page, "Isolate…").click();
      await page.getByRole("textbox", { name: "Reason" }).fill("Same file as the ransomware");
      await patiently(page.getByRole("dialog")).toContainText("Offline");
    },
  },
  helpdesk: {
    role: "Helpdesk",
    path: "/helpdesk?account=ACC-1048213&user=blocked",
    viewport: small,
    stage: (page) => patiently(page.getByRole("main")).toContainText("This user cannot sign in"),
  },
};

async function addressOf(demo) {
  for await (const line of createInterface(demo.stdout)) {
    const [, url] = /is running at (\S+)/.exec(line) ?? [];
    if (url) return url;
  }
  throw new Error("The demo did not start.");
}

async function photograph(browser, url, name, { role, path, viewport, stage }) {
  const look = { viewport, timezoneId: "UTC", reducedMotion: "reduce" };
  const page = await browser.newPage({ ...look, baseURL: url });
  await page.goto("/login");
  await button(page, new RegExp(`^${role}`)).click();
  await page.waitForURL(({ pathname }) => pathname !== "/login");
  const unread = async () => {
    const { items } = await (await page.request.get("/api/v1/sync")).json();
    return items.filter(({ lastFullPass }) => lastFullPass === null);
  };
  await patiently.poll(unread).toEqual([]);
  await page.goto(path);
  await stage(page);
  const loading = page
    .locator('[aria-busy="true"], [class*="animate-spin"]')
    .or(page.getByText(/^Loading/));
  await patiently(loading).toHaveCount(0);
  await page.screenshot({ path: join(root, `docs/images/${name}.png`), animations: "disabled" });
  await page.close();
}

const folder = mkdtempSync(join(tmpdir(), "parapet-screenshots-"));
const browser = await chromium.launch({ executablePath: findBrowser() });
const demo = spawn(process.execPath, [join(root, "bin/parapet.mjs"), "demo"], {
  env: { PORT: String(await freePort()), PARAPET_DATA_DIR: folder },
  stdio: ["ignore", "pipe", "inherit"],
});
const ended = once(demo, "exit");
try {
  const url = await addressOf(demo);
  for (const [name, picture] of Object.entries(pictures)) {
    await photograph(browser, url, name, picture);
  }
} finally {
  await browser.close();
  demo.kill();
  await ended;
  rmSync(folder, { recursive: true });
}
