import { accessibilityViolations, expectAccessible } from "./axe";
import { expect, test } from "./fixtures";
import { button, choose, closeAs, commentBox, dialog, facet, row, searchBox, tick } from "./screen";

const incidents = [10, 8, 5, 2, 0].map((threatScore) => ({
  summary: `Scored ${threatScore}`,
  threatScore,
}));

test("the queue with its suggestions, menus, palette and keys meets WCAG AA", async ({
  page,
  start,
}) => {
  await start({ incidents });
  await row(page, "Scored 10").click();
  await closeAs(page, "Benign");
  await expect(row(page, "Scored 10")).toHaveAccessibleDescription(/No longer matches/);
  await commentBox(page).fill("A draft");
  await searchBox(page).fill("s");
  await expect(page.getByRole("listbox")).toBeVisible();
  await expectAccessible(page);

  await searchBox(page).fill("");
  await facet(page, "Severity").click();
  await expect(page.getByRole("menuitemcheckbox").first()).toBeVisible();
  await expectAccessible(page);

  await page.keyboard.press("Escape");
  await page.keyboard.press("Control+k");
  await page.keyboard.type("scored");
  await expect(page.getByRole("option", { name: /^Scored 8/ })).toBeVisible();
  await expectAccessible(page);

  await page.keyboard.press("Escape");
  await button(page, "analyst@corp.example").click();
  await page.getByRole("menuitem", { name: "Keys" }).click();
  await expect(dialog(page)).toHaveAccessibleName("Keys");
  await expectAccessible(page);
});

test("a closing menu leaves the focus in a dialog, and no key acts behind one", async ({
  page,
  start,
}) => {
  await start({ incidents });
  await row(page, "Scored 10").click();
  await expect(commentBox(page)).toBeVisible();
  await facet(page, "Severity").click();
  await expect(page.getByRole("menuitemcheckbox").first()).toBeVisible();

  // In one task, so that the palette is there before the menu gives the focus back.
  await page.evaluate(() => {
    for (const key of [{ key: "Escape" }, { key: "k", ctrlKey: true }])
      document.activeElement?.dispatchEvent(
        new KeyboardEvent("keydown", { ...key, bubbles: true, cancelable: true }),
      );
  });
  await expect(page.getByRole("option", { name: "Overview" })).toBeVisible();
  await page.keyboard.type("scored");
  await expect(dialog(page).getByRole("combobox")).toHaveValue("scored");

  await dialog(page).getByRole("combobox").blur();
  await page.keyboard.press("e");
  await expect(page.getByRole("dialog", { includeHidden: true })).toHaveCount(1);
});

test("selection, groups and their dialogs meet WCAG AA", async ({ page, start }) => {
  await start({ incidents });
  await tick(page, "Scored 10").click();
  await page.getByRole("slider", { name: "Period" }).hover();
  await expect(page.getByRole("tooltip")).toBeVisible();
  await expectAccessible(page);

  await page.keyboard.type("e2");
  await expect(dialog(page)).toContainText("as false positive");
  await expectAccessible(page);

  await button(page, "Cancel").click();
  await button(page, "Clear the selection").click();
  await page.keyboard.press("e");
  await expect(dialog(page)).toContainText("Close as");
  await expectAccessible(page);

  await page.keyboard.press("Escape");
  await choose(page, "Group", "Category");
  await expect(page.getByRole("grid", { name: "Incidents by category" })).toBeVisible();
  await button(page, "Views").click();
  await expectAccessible(page);

  await page.getByRole("menuitem", { name: "Save this view" }).click();
  await expect(dialog(page)).toContainText("Grouped by");
  await expectAccessible(page);
});

test("the check finds faint text beside text that has passed, in either theme", async ({
  page,
  start,
}) => {
  await start({ at: "/settings" });
  await expectAccessible(page);

  await page.getByRole("heading", { name: "Profile" }).evaluate((heading) => {
    const planted = `<p style="color: light-dark(#ddd, white)">Faint by day</p>
      <p style="background: light-dark(white, #ddd)">Faint by night</p>`;
    heading.insertAdjacentHTML("afterend", planted);
  });

  expect(await accessibilityViolations(page)).toEqual([
    expect.stringMatching(/^dark, color-contrast: .*Faint by night/),
    expect.stringMatching(/^light, color-contrast: .*Faint by day/),
  ]);
});
