import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { expect, test } from "./fixtures";
import { button, commentBox, facet, row, rows, searchBox, timeline } from "./screen";

async function expectAccessible(page: Page) {
  const { violations } = await new AxeBuilder({ page })
    .withTags(["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"])
    .analyze();
  expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual(
    [],
  );
}

const incidents = [10, 8, 5, 2, 0].map((threatScore) => ({
  summary: `Scored ${threatScore}`,
  threatScore,
}));

for (const colorScheme of ["light", "dark"] as const) {
  test(`the screens meet WCAG AA in ${colorScheme}`, async ({ page, start, demoUrl }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.goto(`${demoUrl}/login`);
    await expectAccessible(page);

    await start({ incidents });
    await row(page, "Scored 10").click();
    await button(page, "Close").click();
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
  });
}

test("on a phone the queue fits, and an incident takes the screen", async ({ page, demoUrl }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto(demoUrl);
  await button(page, /^Analyst/).click();
  await expect(rows(page).first()).toBeInViewport({ ratio: 1 });
  await expect(page.getByRole("link", { name: "CSV" })).toBeInViewport({ ratio: 1 });

  await rows(page).first().click();
  await expect(timeline(page)).toContainText("Detected");
  await expect(page.getByRole("grid")).toBeHidden();
  await expect(commentBox(page)).toBeInViewport({ ratio: 1 });
  await expectAccessible(page);

  await button(page, "Back to the list").click();
  await expect(rows(page).first()).toBeFocused();
  await button(page, "Menu").click();
  await expect(page.getByRole("link", { name: /^Incidents/ })).toBeVisible();
});
