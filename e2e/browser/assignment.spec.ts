import { expect, inPanel, ref, test } from "./fixtures";
import {
  button,
  choose,
  dialog,
  facet,
  panel,
  row,
  rows,
  search,
  tick,
  title,
  timeline,
  toasts,
} from "./screen";

const incidents = [
  { id: "a", summary: "Alpha", threatScore: 9 },
  { id: "b", summary: "Bravo", threatScore: 7 },
  { id: "c", summary: "Charlie", threatScore: 5 },
];

test("incidents are assigned one by one and together, and found by assignee", async ({
  page,
  start,
}) => {
  await start({ incidents });
  await expect(rows(page)).toHaveCount(3);
  await page.keyboard.type("ja");
  await expect(row(page, "Alpha")).toContainText("analyst");

  await row(page, "Bravo").click();
  await button(page, "More actions").click();
  await expect(page.getByRole("menuitem", { name: "admin@" })).toBeVisible();
  await expect(page.getByRole("menuitem", { name: "viewer@" })).toHaveCount(0);
  await page.getByRole("menuitem", { name: "admin@" }).click();
  await expect(panel(page)).toContainText("Assigned to admin@corp.example");
  await button(page, "Assign to me").click();
  await expect(toasts(page).getByText("Assigned to analyst@corp.example")).toHaveCount(2);
  await page.keyboard.press("z");
  await expect(row(page, "Bravo")).toContainText("admin");
  await expect(timeline(page)).toContainText(
    /assigned it to admin@.*took it.*assigned it to admin@/,
  );
  await button(page, "Back to the list").click();

  await button(page, "Mine").click();
  await expect(rows(page)).toHaveText([/Alpha/]);
  await expect(button(page, "View: Mine")).toBeVisible();
  await button(page, "Unassigned").click();
  await expect(rows(page)).toHaveText([/Charlie/]);
  await button(page, "Unassigned").click();
  await facet(page, "Assignee").click();
  await page.getByRole("menuitemcheckbox", { name: "admin@corp.example 1" }).click();
  await page.keyboard.press("Escape");
  await expect(rows(page)).toHaveText([/Bravo/]);

  await tick(page, "Bravo").click();
  await button(page, "Assign").click();
  await page.getByRole("menuitem", { name: "Nobody" }).click();
  await button(page, "Unassign 1 incident").click();
  await expect(row(page, "Bravo")).toHaveAccessibleDescription(/No longer matches/);
});

test("closing asks why on every path, and the answer can be seen and searched", async ({
  page,
  start,
}) => {
  const { upstream } = await start({ incidents, at: inPanel("a") });

  await button(page, "Close").dblclick();
  await expect(dialog(page)).toContainText("Alpha");
  await page.keyboard.press("Escape");
  await expect(button(page, "Close")).toBeFocused();
  expect(await upstream.statusOf(ref("a"))).toBe("new");

  await choose(page, "Status: New", "Closed");
  await dialog(page).getByRole("button", { name: "True positive" }).click();
  await expect(title(page)).toHaveText("Bravo");
  await page.keyboard.type("e4");
  await expect(title(page)).toHaveText("Charlie");
  await expect(toasts(page)).toContainText("Closed as duplicate");
  expect((await upstream.commentsOf(ref("b"))).at(-1)?.comment).toMatch(/duplicate/i);

  await row(page, "Alpha").click();
  await expect(panel(page)).toContainText("Closed as true positive");
  await choose(page, "Status: Closed", "Viewed");
  await expect(toasts(page)).toContainText("Set to Viewed");
  await page.keyboard.press("z");
  await expect(toasts(page)).toContainText("Back to Closed");

  await button(page, "Back to the list").click();
  await search(page, "");
  await button(page, "Columns").click();
  await page.getByRole("menuitemcheckbox", { name: "Disposition" }).click();
  await page.keyboard.press("Escape");
  await facet(page, "More").click();
  await page.getByRole("menuitem", { name: "Disposition" }).click();
  await page.getByRole("menuitemcheckbox", { name: "True positive 1" }).click();
  await expect(rows(page)).toHaveText([/Alpha.*True positive/]);
});
