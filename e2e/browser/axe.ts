import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { expect, type Page } from "@playwright/test";
import type axe from "axe-core";

type WithAxe = typeof window & { axe: typeof axe };

const source = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
const openDialog = "[role=dialog]";

/** The combinations of text and background that have passed in this worker. */
const passed = new Set<string>();

/** Runs in the page. Every rule but that of contrast, which is half of axe's time. */
async function violationsIn(scope: string) {
  const { violations } = await (window as WithAxe).axe.run(scope, {
    runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],
    rules: { "color-contrast": { enabled: false } },
    // What passes need not be described, and Parapet has no media to load first.
    resultTypes: ["violations"],
    selectors: false,
    preload: false,
  });
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

/** Runs in the page. Checks the colours of all text that is not painted as some that has passed. */
async function colourViolationsIn([scope, known]: readonly [string, string[]]) {
  function behind(element: Element | null): string {
    if (!element) return "";
    const { backgroundColor, backgroundImage, opacity } = getComputedStyle(element);
    const layer = `${backgroundColor} ${backgroundImage} ${opacity};`;
    return (layer === "rgba(0, 0, 0, 0) none 1;" ? "" : layer) + behind(element.parentElement);
  }
  function paintOf(element: Element) {
    const { color, fontSize, fontWeight, textDecorationLine } = getComputedStyle(element);
    // A link is also compared with the text around it.
    const block = element.closest("a")?.parentElement;
    const around = block && getComputedStyle(block).color;
    return [color, fontSize, fontWeight, textDecorationLine, around, behind(element)].join();
  }
  const hasText = (element: Element) =>
    element.matches("input:not([type=checkbox], [type=radio]), select, textarea") ||
    [...element.childNodes].some((node) => node instanceof Text && node.data.trim() !== "");

  const seen = new Set(known);
  const unchecked = [...document.querySelectorAll(`${scope} *`)]
    .filter((element) => hasText(element) && element.checkVisibility())
    // Axe passes over these too.
    .filter((element) => !element.closest(".sr-only, :disabled, [aria-disabled=true]"))
    .filter((element) => !seen.has(paintOf(element)))
    .map((element) => element.closest("a") ?? element);
  if (unchecked.length === 0) return { violations: [], paints: [] };

  const { violations, passes } = await (window as WithAxe).axe.run(unchecked, {
    runOnly: ["color-contrast", "link-in-text-block"],
    elementRef: true,
    selectors: false,
    preload: false,
  });
  const contrasting = passes.find(({ id }) => id === "color-contrast")?.nodes ?? [];
  return {
    violations: violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
    paints: contrasting.flatMap(({ element }) => (element ? paintOf(element) : [])),
  };
}

/** What breaks WCAG AA in the open dialog, or else the page. A theme changes only colours. */
export async function accessibilityViolations(page: Page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(source);
  const scope = (await page.locator(openDialog).count()) > 0 ? openDialog : "html";
  const found = await page.evaluate(violationsIn, scope);
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    const colours = await page.evaluate(colourViolationsIn, [scope, [...passed]] as const);
    found.push(...colours.violations.map((violation) => `${colorScheme}, ${violation}`));
    for (const paint of colours.paints) passed.add(paint);
  }
  return found;
}

export async function expectAccessible(page: Page) {
  expect.soft(await accessibilityViolations(page)).toEqual([]);
}
