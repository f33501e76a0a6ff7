// The parts of the screen that concern devices, and the wait for their first reading.
import { expect, type Page } from "@playwright/test";
import { apiClient } from "@/testing/api-client";
import type { RunningConsole } from "@/testing/console";
import { searchFor, tabOf } from "./screen";

export const tab = (page: Page, name: string) => tabOf(page, "Devices", name);
export const section = (page: Page, name: string) =>
  page.getByRole("region", { name, exact: true });

export const searchDevices = (page: Page, q: string) => searchFor(page, "devices", q);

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
