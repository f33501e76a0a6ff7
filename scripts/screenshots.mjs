// Takes the manual's pictures from a demo of its own. Run `npm run build` first.
// Names on the command line choose some of them.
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
const region = (page, name) => page.getByRole("region", { name, exact: true });
const large = { width: 1440, height: 900 };
const small = { width: 1120, height: 760 };

async function openRansomware(page) {
  await page.getByRole("row", { name: /Ransomware/ }).click();
  await page.getByRole("link", { name: "Full page" }).click();
  await page.waitForURL(/\/cases\/.+/);
  await patiently(region(page, "How it spread")).toContainText("FIN-LT-014");
  await patiently(region(page, "To do")).toContainText("Isolate");
}

/** Each is taken as its role, once `stage` has put the page in the state to show. */
const pictures = {
  overview: {
    path: "/",
    stage: (page) => patiently(page.getByRole("main")).toContainText("Ransomware on FIN-LT-014"),
  },
  case: { path: "/cases", stage: openRansomware },
  contain: {
    path: "/cases",
    async stage(page) {
      await openRansomware(page);
      await button(page, "Contain…").click();
      await page.getByRole("textbox", { name: "Reason" }).fill("Ransomware is spreading");
      await patiently(page.getByRole("dialog")).toContainText("SRV-FILE-02");
    },
  },
  incidents: {
    path: "/incidents",
    async stage(page) {
      await page.getByRole("row", { name: /mass file encryption/ }).click();
      await patiently(page.getByRole("list", { name: "Timeline" })).toContainText("set the status");
      await patiently(page.getByRole("slider", { name: "Period" })).toBeVisible();
      await patiently(page.getByText("Same hash").first()).toBeVisible();
    },
  },
  rule: {
    path: "/incidents?q=-status:closed+pa-update.exe",
    async stage(page) {
      await page
        .getByRole("row", { name: /Unsigned updater/ })
        .first()
        .click();
      await button(page, "More actions").click();
      await page.getByRole("menuitem", { name: /and from now on/ }).click();
      await page.getByRole("textbox", { name: "Why" }).fill("The print agent is not signed yet.");
      await patiently(page.getByRole("group", { name: "Closed", exact: true })).toBeVisible();
      await patiently(page.locator(".recharts-bar-rectangle path").first()).toBeVisible();
    },
  },
  sweep: {
    path: "/watchlists/sweep",
    async stage(page) {
      await button(page, "Use a sample advisory").click();
      await button(page, "Find indicators").click();
      await button(page, /^Sweep for/).click();
      await patiently(page.getByText(/indicators matched/)).toBeVisible();
    },
  },
  report: {
    path: "/reports",
    async stage(page) {
      await button(page, "Make reports…").click();
      await button(page, "Make 2 reports").click();
      await patiently(page.getByRole("row", { name: /Ready to send/ })).toHaveCount(2);
      await page.getByRole("row", { name: /Northmill/ }).click();
      await patiently(region(page, "Report")).toContainText("Key figures");
      await patiently(page.getByText("Making 2 reports")).toBeHidden();
    },
  },
  fixes: {
    path: "/risk/fixes",
    viewport: small,
    stage: (page) => patiently(page.getByRole("grid")).toContainText(/ransomware/i),
  },
  isolation: {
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

async function photograph(browser, url, name, { role = "Admin", viewport = large, path, stage }) {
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

const chosen = process.argv.slice(2);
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
    if (chosen.length === 0 || chosen.includes(name)) await photograph(browser, url, name, picture);
  }
} finally {
  await browser.close();
  demo.kill();
  await ended;
  rmSync(folder, { recursive: true });
}
