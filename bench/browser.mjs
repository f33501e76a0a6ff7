import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { findBrowser } from "../scripts/browser.mjs";
import { person } from "./stage.mjs";

function watch() {
  globalThis.seen = { longTasks: 0, shift: 0 };
  const observe = (type, take) =>
    new PerformanceObserver((list) => list.getEntries().forEach(take)).observe({
      type,
      buffered: true,
    });
  observe("longtask", () => (globalThis.seen.longTasks += 1));
  observe(
    "layout-shift",
    (entry) => (globalThis.seen.shift += entry.hadRecentInput ? 0 : entry.value),
  );
  // Playwright notices the rows late, by when the page may have begun to fetch its dialogs.
  const { document, MutationObserver } = globalThis;
  new MutationObserver((_, observer) => {
    if (document.querySelectorAll("tr, [role=row]").length <= 10) return;
    globalThis.seen.needed = performance.getEntriesByType("resource").map(({ name }) => name);
    observer.disconnect();
  }).observe(document, { childList: true, subtree: true });
}

/** Loads the queue with nothing cached, and steps through 40 rows with an incident open. */
export async function queueInChromium({ url }) {
  const browser = await chromium.launch({ executablePath: findBrowser() });
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    const { csrfToken } = await (await page.request.get(`${url}/api/auth/csrf`)).json();
    await page.request.post(`${url}/api/auth/callback/credentials`, {
      form: { csrfToken, json: "true", ...person },
    });
    await page.addInitScript(watch);

    const scripts = [];
    const isScript = (response) => response.request().resourceType() === "script";
    page.on("response", (response) => isScript(response) && scripts.push(response));
    await page.goto(`${url}/incidents`, { waitUntil: "commit" });
    await page.getByRole("row").nth(10).waitFor();
    const needed = await page.evaluate(() => globalThis.seen.needed);
    const bodies = await Promise.all(
      scripts.filter((script) => needed.includes(script.url())).map((script) => script.body()),
    );
    const scriptKb = bodies.reduce((sum, body) => sum + gzipSync(body).length, 0) / 1_000;

    const step = async (key) => {
      await page.keyboard.press(key);
      await page.waitForTimeout(150);
    };
    await page.waitForTimeout(2_000);
    for (const key of ["j", "Enter"]) await step(key);
    await page.waitForTimeout(1_000);
    await page.evaluate(() => (globalThis.seen.longTasks = 0));
    for (let row = 0; row < 40; row += 1) await step("j");
    const { longTasks, shift } = await page.evaluate(() => globalThis.seen);
    return { scriptKb, longTasks, shift };
  } finally {
    await browser.close();
  }
}
