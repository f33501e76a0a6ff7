import type { Page } from "@playwright/test";
import { button, dialog, field } from "./screen";

export const confirm = (page: Page, spec: string) =>
  dialog(page).getByRole("button", { name: spec, exact: true }).click();

export async function invite(page: Page, email: string, role: string) {
  await button(page, "Invite").click();
  await field(page, "Email").fill(email);
  await field(page, "Role").selectOption(role);
}

/** Reads what is shown once, and closes its dialog. */
export async function takeSecret(page: Page, label: string) {
  const secret = await field(page, label).innerText();
  await confirm(page, "Done");
  return secret;
}
