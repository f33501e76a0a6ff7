import type { Page } from "@playwright/test";
import { expect, ref, test } from "./fixtures";
import { button, commentBox, row, rows, title } from "./screen";

const rowAt = (page: Page, place: number) => page.locator(`[aria-rowindex="${place + 1}"]`);

test("new rows wait, changed rows stay, and nothing moves until asked", async ({ page, start }) => {
  const { upstream } = await start();
  await expect(page.getByRole("heading", { name: "No open incidents" })).toBeVisible();

  await upstream.addIncident({ id: "a", summary: "First", threatScore: 6 });
  await upstream.addIncident({ id: "b", summary: "Second", threatScore: 5 });
  await upstream.addIncident({ id: "c", summary: "Third", threatScore: 4 });
  await expect(rows(page).first()).toContainText("First");
  await expect(async () => {
    await button(page, "Refresh").click();
    await expect(rows(page)).toHaveCount(3, { timeout: 1_000 });
  }).toPass();
  await row(page, "Second").click();
  await commentBox(page).fill("Still typing");

  await upstream.setStatus(ref("a"), "closed");
  await upstream.changeIncident(ref("c"), { threatScore: 9 });
  await upstream.addIncident({ summary: "Newcomer", threatScore: 10 });
  await expect(button(page, "1 new · show")).toBeVisible();
  await expect(rows(page)).toHaveText([/First.*Closed/, /Second/, /Critical 9Third/]);
  await expect(row(page, "First")).toHaveAccessibleDescription(/No longer matches/);
  await expect(commentBox(page)).toBeFocused();

  await button(page, "1 new · show").click();
  await expect(rows(page)).toHaveText([/Newcomer/, /Third/, /Second/]);
  await expect(button(page, /new · show/)).toHaveCount(0);
  await expect(title(page)).toHaveText("Second");
  await expect(commentBox(page)).toHaveValue("Still typing");
});

test("a list that does not change is read once", async ({ page, start }) => {
  const { url } = await start({ incidents: [{}], at: "/api/health" });
  const reads: string[] = [];
  page.on("request", (request) => reads.push(new URL(request.url()).pathname));
  const count = (path: string) => reads.filter((one) => one === `/api/v1${path}`).length;

  await page.goto(`${url}/devices/unmanaged`);
  await expect.poll(() => count("/revisions")).toBeGreaterThan(1);
  expect(count("/unmanaged-devices")).toBe(1);
});

test("the rows of the first sync come in by themselves", async ({ page, start }) => {
  await start({
    async before(upstream) {
      const timestamp = new Date(Date.now() - 86_400_000).toISOString();
      await upstream.addIncident({ id: "zzz", summary: "Read last", threatScore: 10, timestamp });
      await upstream.addIncidents(600, { threatScore: 2 });
      await upstream.setFault("slow", { path: "/incidents", delayMs: 2_000 });
    },
  });

  await expect(rows(page).first()).toContainText("Read last");
});

test("1,500 incidents with one timestamp are scrolled to the end, and stay live there", async ({
  page,
  start,
}) => {
  const timestamp = new Date().toISOString();
  const { upstream } = await start({
    before: (upstream) => upstream.addIncidents(1_499, { timestamp, threatScore: 5 }),
    incidents: [{ id: "last", summary: "The last", timestamp, threatScore: 1 }],
  });
  await expect(page.getByText(/^1,500 open · updated/)).toBeVisible();

  await rows(page).first().focus();
  await expect(async () => {
    await page.keyboard.press("End");
    await expect(row(page, "The last")).toBeFocused({ timeout: 300 });
  }).toPass({ intervals: [0] });
  await expect(rowAt(page, 1_500)).toContainText("The last");
  await expect(page.getByRole("grid")).toHaveAttribute("aria-rowcount", "1501");
  expect(await rows(page).count()).toBeLessThan(50);

  const pagesRead: string[] = [];
  page.on("request", (request) => {
    if (request.url().includes("cursor=")) pagesRead.push(request.url());
  });
  await upstream.changeIncident(ref("last"), { summary: "The last, renamed" });
  await expect(row(page, "The last, renamed")).toBeFocused();
  expect(pagesRead).toEqual([]);

  const refreshed = page.waitForResponse(/cursor=/);
  await page.keyboard.press("r");
  await refreshed;
  await expect(page.getByRole("grid")).toHaveAttribute("aria-busy", "false");
  await expect(row(page, "The last")).toBeInViewport();
  await expect(row(page, "The last")).toBeFocused();
});

test("1,500 that arrive at once all wait behind the count", async ({ page, start }) => {
  const { upstream } = await start({ incidents: [{ summary: "Alone", threatScore: 1 }] });
  await expect(rows(page)).toHaveText([/Alone/]);

  await upstream.addIncidents(1_500, { timestamp: new Date().toISOString(), summary: "Flood" });
  await expect(button(page, "1,500 new · show")).toBeVisible();
  await expect(rows(page)).toHaveText([/Alone/]);

  await page.keyboard.press("n");
  await expect(rows(page).first()).toContainText("Flood");
  await expect(page.getByRole("grid")).toHaveAttribute("aria-rowcount", "1502");
});
