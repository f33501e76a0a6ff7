import { expect, ref, test } from "./fixtures";
import {
  button,
  commentBox,
  facet,
  panel,
  row,
  rows,
  searchBox,
  timeline,
  title,
  toasts,
} from "./screen";

const incidents = [
  { id: "a", summary: "Alpha", threatScore: 9 },
  { id: "b", summary: "Bravo", threatScore: 7 },
  { id: "c", summary: "Charlie", threatScore: 5 },
];

test("an analyst triages from the keyboard alone", async ({ page, start }) => {
  const { upstream } = await start({ incidents });
  const { keyboard } = page;
  await expect(rows(page)).toHaveCount(3);

  await keyboard.type("jjk");
  await expect(row(page, "Alpha")).toBeFocused();
  await keyboard.press("Enter");
  await expect(title(page)).toHaveText("Alpha");
  await expect(panel(page)).toContainText("1 of 3");

  await keyboard.press("c");
  await keyboard.type("jeeze, keys are text here");
  await keyboard.press("Control+Enter");
  await expect(timeline(page)).toContainText("jeeze, keys are text here");
  await keyboard.press("Escape");
  await expect(panel(page)).toBeFocused();

  await keyboard.type("e2");
  await expect(title(page)).toHaveText("Bravo");
  await expect(toasts(page)).toContainText("Closed as false positive");
  expect(await upstream.statusOf(ref("a"))).toBe("closed");
  await keyboard.press("z");
  await expect(toasts(page)).toContainText("Back to New");
  expect(await upstream.statusOf(ref("a"))).toBe("new");

  await keyboard.press("Escape");
  await expect(row(page, "Bravo")).toBeFocused();
  await keyboard.type("e4");
  await expect(row(page, "Charlie")).toBeFocused();
  await expect(row(page, "Bravo")).toContainText("Closed");

  await keyboard.type("kr");
  await expect(rows(page)).toHaveText([/Alpha/, /Charlie/]);
  await expect(row(page, "Charlie")).toBeFocused();
  await keyboard.press("c");
  await expect(commentBox(page)).toBeFocused();
});

test("search, menus, help and the palette give the focus back", async ({ page, start }) => {
  await start({ incidents });
  const { keyboard } = page;
  await expect(rows(page)).toHaveCount(3);
  await keyboard.press("j");

  await keyboard.press("?");
  await expect(page.getByRole("dialog", { name: "Keys" })).toContainText(
    "Close, and go to the next",
  );
  await keyboard.press("Escape");
  await expect(row(page, "Alpha")).toBeFocused();

  await keyboard.press("/");
  await keyboard.type("sev");
  for (const key of ["ArrowDown", "Enter", "ArrowDown", "Enter", "Enter"])
    await keyboard.press(key);
  await expect(searchBox(page)).toHaveValue("-status:closed severity:critical ");
  await expect(rows(page)).toHaveText([/Alpha/]);
  await keyboard.press("Escape");
  await expect(row(page, "Alpha")).toBeFocused();

  await keyboard.press("/");
  await keyboard.press("Tab");
  await keyboard.press("Enter");
  await expect(page.getByRole("menuitemcheckbox", { name: "High 1" })).toBeVisible();
  await keyboard.press("h");
  await expect(page.getByRole("menuitemcheckbox", { name: "High 1" })).toBeFocused();
  await keyboard.press("Enter");
  await keyboard.press("Escape");
  await expect(facet(page, "Severity")).toBeFocused();
  await expect(rows(page)).toHaveText([/Alpha/, /Bravo/]);

  await keyboard.press("Control+k");
  await keyboard.type("charlie");
  await expect(page.getByRole("option", { name: /^Charlie/ })).toBeVisible();
  await keyboard.press("Enter");
  await expect(title(page)).toHaveText("Charlie");
  await expect(button(page, "Close")).toBeEnabled();
});
