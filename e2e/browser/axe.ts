import { expect, type Page } from "@playwright/test";
import axe from "axe-core";

const wcagAa = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
const colourRules = ["color-contrast", "link-in-text-block"];
const openDialog = "[role=dialog]";

/** Runs in the page. */
async function violationsIn([scope, runOnly]: readonly [string, string[]]) {
  const { violations } = await (window as unknown as { axe: typeof axe }).axe.run(
    scope,
    // What passes need not be described, and Parapet has no media to load first.
    { runOnly, resultTypes: ["violations"], selectors: false, preload: false },
  );
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

/** Holds the open dialog, or else the page, to WCAG AA in both themes. */
export async function expectAccessible(page: Page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  await page.emulateMedia({ colorScheme: "dark" });
  const scope = (await page.locator(openDialog).count()) > 0 ? openDialog : "html";
  const dark = await page.evaluate(violationsIn, [scope, wcagAa] as const);
  // A theme changes only colours.
  await page.emulateMedia({ colorScheme: "light" });
  const light = await page.evaluate(violationsIn, [scope, colourRules] as const);
  expect.soft({ dark, light }).toEqual({ dark: [], light: [] });
}
