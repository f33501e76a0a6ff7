// The parts of the helpdesk's pages, found as a person would name them.
import type { Page } from "@playwright/test";
import { button, tabOf } from "./screen";

export const userPassword = "simulated-user-password";

export const main = (page: Page) => page.getByRole("main");
export const choice = (page: Page, name: string) => page.getByRole("radio", { name });
export const step = (page: Page, title: string) =>
  page.getByRole("listitem").filter({ hasText: `${title}: ` });

export async function openTab(page: Page, name: string) {
  await tabOf(page, "Helpdesk", name).click();
  await page.getByRole("heading", { level: 1, name }).waitFor();
}

export async function lookUp(page: Page, login: string) {
  await page.getByRole("textbox", { name: "User", exact: true }).fill(login);
  await button(page, "Look up").click();
}
