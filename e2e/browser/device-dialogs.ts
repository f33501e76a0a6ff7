// The dialogs that act on devices, found as a person would name them.
import { expect, type Page } from "@playwright/test";
import { apiClient } from "@/testing/api-client";
import type { RunningConsole } from "@/testing/console";
import { button, dialog } from "./screen";

export const named = (name: string, members: object = {}) => ({
  device_id: name,
  host_name: name,
  ...members,
});

export const listed = (page: Page, list = "Devices") =>
  dialog(page).getByRole("list", { name: list }).getByRole("listitem");
export const tickBox = (page: Page, name: string | RegExp) =>
  dialog(page).getByRole("checkbox", { name, exact: true });
export const choice = (page: Page, name: string) => dialog(page).getByRole("combobox", { name });

/** Opens a page once every device has been read. */
export async function openDevices(page: Page, parapet: RunningConsole, path = "/devices") {
  const api = apiClient(parapet, parapet.tokens.admin);
  const incomplete = async () => (await api("/devices?limit=1")).json.incomplete;
  await expect.poll(incomplete, { intervals: [100] }).toEqual([]);
  await page.goto(parapet.url + path);
}

export async function actOnAll(page: Page, action: string) {
  await page.getByRole("checkbox", { name: "Select the loaded rows" }).click();
  await button(page, action).click();
}

export async function isolatedHosts({ upstream }: RunningConsole, account?: string) {
  const devices = await upstream.devices(account);
  return devices.filter((one) => one.isolationState !== 0).map(({ hostName }) => hostName);
}
