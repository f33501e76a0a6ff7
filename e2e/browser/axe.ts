import { expect, type Page } from "@playwright/test";
import axe from "axe-core";

const wcagAa = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
const colourRules = ["color-contrast", "link-in-text-block"];
const openDialog = "[role=dialog]";

/** The shapes of the rows, items and links that this worker has checked. */
const checked = new Set<string>();

/**
 * Runs in the page. Marks each part that differs only in its words from one that has been checked
 * in the same surroundings, and returns the shapes of the others.
 */
function markRepeats([scope, known]: readonly [string, string[]]) {
  const describe = (element: Element) => [
    element.tagName,
    ...[...element.attributes]
      .filter(({ name }) => name !== "data-axe-repeat")
      .map(({ name, value }) =>
        /^(class|role|type|tabindex|aria-(?!label|desc|controls|row)|data-(state|theme))/.test(name)
          ? `${name}=${value}`
          : name + Boolean(value),
      ),
    element.textContent.trim() !== "",
  ];
  const around = (element: Element | null): unknown[] =>
    element ? [element.tagName, element.className, ...around(element.parentElement)] : [];
  const hash = (text: string) =>
    [...text].reduce((sum, one) => (sum * 131 + one.charCodeAt(0)) % 2 ** 44, 0).toString(36);

  const shapes = new Set(known);
  for (const part of document.querySelectorAll(`${scope} :is([role=row], tr, li, nav a)`)) {
    const inside = [part, ...part.querySelectorAll("*")].map(describe);
    const shape = hash(JSON.stringify([innerWidth, around(part.parentElement), inside]));
    part.toggleAttribute("data-axe-repeat", shapes.has(shape));
    // Axe passes over what is hidden, and cannot tell the contrast of what is covered.
    const { x, y, width, height } = part.getBoundingClientRect();
    if (part.contains(document.elementFromPoint(x + width / 2, y + height / 2))) shapes.add(shape);
  }
  return [...shapes].slice(known.length);
}

/** Runs in the page. */
async function violationsIn([scope, runOnly]: readonly [string, string[]]) {
  const { violations } = await (window as unknown as { axe: typeof axe }).axe.run(
    { include: [scope], exclude: ["[data-axe-repeat]"] },
    // What passes need not be described, and Parapet has no media to load first.
    { runOnly, resultTypes: ["violations"], selectors: false, preload: false },
  );
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

/** Holds the open dialog, or else the page, to WCAG AA in both themes. */
export async function expectAccessible(page: Page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  await page.emulateMedia({ colorScheme: "dark", reducedMotion: "reduce" });
  const scope = (await page.locator(openDialog).count()) > 0 ? openDialog : "html";
  for (const shape of await page.evaluate(markRepeats, [scope, [...checked]] as const))
    checked.add(shape);
  const dark = await page.evaluate(violationsIn, [scope, wcagAa] as const);
  // A theme changes only colours.
  await page.emulateMedia({ colorScheme: "light", reducedMotion: "reduce" });
  const light = await page.evaluate(violationsIn, [scope, colourRules] as const);
  expect.soft({ dark, light }).toEqual({ dark: [], light: [] });
}
