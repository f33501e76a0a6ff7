import AxeBuilder from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";

const wcagAa = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
const colourRules = ["color-contrast", "link-in-text-block"];
const openDialog = "[role=dialog]";

async function axeOn(page: Page) {
  // Sending axe's source takes as long as running it, so a document gets it once.
  const hasAxe = await page.evaluate(() => "axe" in window);
  const axe = new AxeBuilder({ page, axeSource: hasAxe ? ";" : undefined })
    // Parapet has no frames, so axe needs no second page; and what passes need not be described.
    .setLegacyMode()
    .options({ resultTypes: ["violations"] });
  return (await page.locator(openDialog).count()) > 0 ? axe.include(openDialog) : axe;
}

async function violationsOf(axe: AxeBuilder) {
  const { violations } = await axe.analyze();
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

/** Holds the open dialog, or else the page, to WCAG AA in both themes. */
export async function expectAccessible(page: Page) {
  await page.emulateMedia({ colorScheme: "dark", reducedMotion: "reduce" });
  const dark = await violationsOf((await axeOn(page)).withTags(wcagAa));
  // A theme changes only colours.
  await page.emulateMedia({ colorScheme: "light", reducedMotion: "reduce" });
  const light = await violationsOf((await axeOn(page)).withRules(colourRules));
  expect.soft({ dark, light }).toEqual({ dark: [], light: [] });
}
