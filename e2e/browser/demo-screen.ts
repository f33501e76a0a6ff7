// The ways into and around the demo.
import { expect, type Page } from "@playwright/test";
import { SimulatorControl } from "@/simulator/control/client";
import { button } from "./screen";

const read = async (page: Page, path: string) =>
  (await page.request.get(new URL(`/api/v1${path}`, page.url()).href)).json();

/** From the sign-in page. */
export async function enterAs(page: Page, role: string) {
  await button(page, new RegExp(`^${role}`)).click();
  await page.getByRole("heading", { name: "Sign in" }).waitFor({ state: "detached" });
}

export async function changeRole(page: Page, role: string) {
  await button(page, /^\w+@corp\.example$/).click();
  await page.getByRole("menuitem", { name: "Sign out" }).click();
  await enterAs(page, role);
}

export function goTo(page: Page, name: string) {
  const links = page.getByRole("navigation", { name: "Main" });
  return links.getByRole("link", { name: new RegExp(`^${name}`) }).click();
}

export async function untilAllIsRead(page: Page) {
  const isRead = async () =>
    (await read(page, "/sync")).items.every(
      (sync: { lastFullPass: string | null }) => sync.lastFullPass !== null,
    );
  await expect.poll(isRead, { intervals: [250], timeout: 200_000 }).toBe(true);
}

/** For seeing what really reached the upstream. */
export async function upstreamOf(page: Page) {
  return new SimulatorControl((await read(page, "/me")).simulatorUrl);
}
