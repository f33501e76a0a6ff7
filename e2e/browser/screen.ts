// The parts of the screen, found as a person would name them.
import { readFile } from "node:fs/promises";
import type { Locator, Page } from "@playwright/test";
import { parse } from "csv-parse/sync";

export const rows = (page: Page) =>
  page.getByRole("row").filter({ has: page.getByRole("gridcell") });
export const row = (page: Page, text: string) => rows(page).filter({ hasText: text });
export const searchBox = (page: Page) => page.getByRole("combobox", { name: "Search incidents" });
export const panel = (page: Page) => page.getByRole("region", { name: "Incident", exact: true });
export const title = (page: Page) => page.getByRole("main").getByRole("heading", { level: 2 });
export const timeline = (page: Page) => page.getByRole("list", { name: "Timeline" });
export const commentBox = (page: Page) => page.getByRole("textbox", { name: "Comment" });
export const toasts = (page: Page) => page.getByRole("region", { name: /^Notifications/ });
export const mainAlert = (page: Page) => page.getByRole("main").getByRole("alert");

export const button = (page: Page, name: string | RegExp) =>
  page.getByRole("button", { name, exact: true });
export const field = (page: Page, label: string) => page.getByLabel(label, { exact: true });
export const facet = (page: Page, name: string) =>
  page.getByRole("group", { name: "Filters" }).getByRole("button", { name });

export const dialog = (page: Page) => page.getByRole("dialog");
export const selectionBar = (page: Page) => page.getByRole("region", { name: "Selection" });
export const tick = (page: Page, text: string) => row(page, text).getByRole("checkbox");
export const tickAll = (page: Page) =>
  page.getByRole("checkbox", { name: "Select the loaded rows" });
export const histogram = (page: Page) => page.getByRole("figure", { name: /^Matching incidents/ });

export async function choose(page: Page, menu: string | RegExp, choice: string) {
  await button(page, menu).click();
  const named = { name: choice, exact: true };
  await page.getByRole("menuitemradio", named).or(dialog(page).getByRole("option", named)).click();
}

export async function fromIncidentMenu(page: Page, item: string) {
  await button(page, "More actions").click();
  await page.getByRole("menuitem", { name: item }).click();
}

export async function closeAs(page: Page, disposition: string) {
  await button(page, "Close").click();
  await dialog(page).getByRole("button", { name: disposition }).click();
}

export const tabOf = (page: Page, tabs: string, name: string) =>
  page.getByRole("navigation", { name: tabs, exact: true }).getByRole("link", { name });

export async function searchFor(page: Page, noun: string, q: string) {
  const box = page.getByRole("combobox", { name: `Search ${noun}` });
  await box.fill(q);
  await box.press("Enter");
}

export const search = (page: Page, q: string) => searchFor(page, "incidents", q);

export async function followToNewTab(link: Locator) {
  const opened = link.page().context().waitForEvent("page");
  await link.click();
  return opened;
}

/** Through the button, which waits while an earlier file is read. */
export async function chooseFile(page: Page, name: string, content: Uint8Array | string) {
  const chooser = page.waitForEvent("filechooser");
  await button(page, "Choose a file…").click();
  await (await chooser).setFiles({ name, mimeType: "", buffer: Buffer.from(content) });
}

/** Downloads the list's CSV, and answers its records. */
export async function exported(page: Page) {
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "CSV" }).click();
  const file = await readFile(await (await download).path());
  return parse<Record<string, string>>(file, { bom: true, columns: true });
}
