import { daysAgo } from "@/testing/times";
import { expect, ref, test } from "./fixtures";
import {
  button,
  choose,
  histogram,
  row,
  rows,
  search,
  searchBox,
  selectionBar,
  toasts,
} from "./screen";

test("the histogram counts what matches, and filters by pointer and by key", async ({
  page,
  start,
}) => {
  await start({
    incidents: [
      { summary: "Today", threatScore: 10 },
      { summary: "Weeks ago", threatScore: 7, timestamp: daysAgo(20) },
      { summary: "Long ago", threatScore: 2, timestamp: daysAgo(200) },
    ],
  });
  const bars = page.getByRole("slider", { name: "Period" });
  await expect(histogram(page)).toContainText("per 12 hours · 1 older or undated");
  await expect(histogram(page).getByRole("columnheader")).toHaveText([
    "Period",
    "Critical",
    "High",
  ]);
  await expect(histogram(page).getByRole("cell")).toHaveText(["0", "1", "1", "0"]);
  const place = await row(page, "Today").boundingBox();

  const { x = 0, y = 0, width = 0 } = (await bars.boundingBox()) ?? {};
  await page.mouse.move(x + width * 0.5, y + 20);
  await page.mouse.down();
  await page.mouse.move(x + width * 0.2, y + 20);
  await expect(page.getByRole("tooltip")).toContainText(/^1 incident.*1 high/);
  await page.mouse.up();
  await expect(searchBox(page)).toHaveValue(/^-status:closed after:\S+Z before:\S+Z$/);
  await expect(rows(page)).toHaveText([/Weeks ago/]);

  await button(page, "Clear the period").click();
  await expect(histogram(page)).toContainText("per 12 hours");
  for (const key of ["End", "Shift+ArrowLeft", "Enter"]) await bars.press(key);
  await expect(rows(page)).toHaveText([/Today/]);

  await test.step("a failed read is not an empty chart, and moves no row", async () => {
    await page.route(/histogram/, (route) => route.abort());
    await search(page, "today");
    await expect(histogram(page)).toContainText("The chart could not be read.");
    expect(await row(page, "Today").boundingBox()).toEqual(place);
  });
});

test("groups keep their places, open their incidents and are closed whole", async ({
  page,
  start,
}) => {
  const scan = { summary: "Scan", rule: "Port scan", threatScore: 5 };
  const { upstream } = await start({
    incidents: [
      { ...scan, id: "a", threatScore: 9 },
      scan,
      scan,
      { id: "b", summary: "Adware", rule: "PUP" },
    ],
    before: async (upstream) => {
      for (const summary of ["Odd", "Odder"])
        await upstream.addIncident({ summary }, { omit: ["rule"] });
    },
  });
  await choose(page, "Group", "Rule");
  await expect(page).toHaveURL(/group=rule/);
  await expect(rows(page)).toHaveText([
    /^Port scan3 1 critical +2 medium .* ago$/,
    /^No rule2/,
    /^PUP1/,
  ]);

  await upstream.addIncidents(4, { rule: "PUP" });
  await upstream.addIncident({ rule: "Beacon" });
  await expect(button(page, "1 new · show")).toBeVisible();
  await expect(rows(page)).toHaveText([/^Port scan3/, /^No rule2/, /^PUP5/]);

  await row(page, "No rule").click();
  await expect(searchBox(page)).toHaveValue("-status:closed rule:none");
  await expect(rows(page)).toHaveText([/Odd/, /Odd/]);
  await expect(rows(page).first()).toBeFocused();
  await page.goBack();
  await expect(rows(page)).toHaveText([/^PUP5/, /^Port scan3/, /^No rule2/, /^Beacon1/]);
  await expect(row(page, "No rule")).toBeFocused();

  await page.keyboard.type("kx");
  await expect(selectionBar(page)).toContainText("3 selected");
  await page.keyboard.type("e3\n");
  await expect(toasts(page)).toContainText("3 confirmed");
  const tickBox = await page.getByRole("grid").getByRole("checkbox").first().boundingBox();
  const toastBox = await toasts(page).getByRole("listitem").first().boundingBox();
  expect(toastBox?.x).toBeGreaterThan(tickBox!.x + tickBox!.width);
  expect(await upstream.statusOf(ref("a"))).toBe("closed");
  expect(await upstream.statusOf(ref("b"))).toBe("new");
  await expect(row(page, "Port scan")).toHaveAccessibleDescription(/No longer matches/);

  await page.keyboard.type("k\n");
  await expect(searchBox(page)).toHaveValue("-status:closed rule:PUP");
  await expect(rows(page)).toHaveCount(5);
});
