// The parts of the screen that concern devices, and the wait for their first reading.
import { expect, type Page } from "@playwright/test";
import { apiClient } from "@/testing/api-client";
import type { RunningConsole } from "@/testing/console";

export const tab = (page: Page, name: string) =>
  page.getByRole("navigation", { name: "Devices" }).getByRole("link", { name });
export const section = (page: Page, name: string) =>
  page.getByRole("region", { name, exact: true });

export async function searchDevices(page: Page, q: string) {
  const box = page.getByRole("combobox", { name: "Search devices" });
  await box.fill(q);
  await box.press("Enter");
}

/** Opens a page once everything has been read, so that no row waits behind "new". */
export async function openWhenRead(page: Page, parapet: RunningConsole, path: string) {
  const api = apiClient(parapet, parapet.tokens.admin);
  const isRead = async () =>
    (await api("/sync")).json.items.every(
      (sync: { lastFullPass: string | null }) => sync.lastFullPass !== null,
    );
  await expect.poll(isRead, { intervals: [100] }).toBe(true);
  await page.goto(parapet.url + path);
}
