import type { Page } from "@playwright/test";

type Requests = Parameters<Page["route"]>[0];

/** Holds the requests that match until the function that it answers is called. */
export async function hold(page: Page, requests: Requests) {
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route(requests, (route) => released.then(() => route.continue()));
  return release;
}

/** Matches the scripts that the page at `address` does not name, and so fetches later. */
export async function lateScripts(page: Page, address: string): Promise<Requests> {
  const html = await (await page.request.get(address)).text();
  return ({ pathname }) => pathname.endsWith(".js") && !html.includes(pathname);
}
