import { test as base, expect, type Page } from "@playwright/test";
import type { Role } from "@/lib/model/people/people";
import type { SimulatorControl } from "@/simulator/control/client";
import {
  startConsole,
  startDemo,
  testPassword,
  type ConsoleOptions,
  type RunningConsole,
} from "@/testing/console";
import { startSharedServer, type SharedServer } from "@/testing/shared-server";

interface Start extends ConsoleOptions {
  /** Who is signed in; by default the analyst. */
  as?: Role | "nobody";
  /** What the upstream holds at the start, as members in its wire format. */
  incidents?: Record<string, unknown>[];
  /** The page to open; by default the queue. */
  at?: string;
}

interface Fixtures {
  /** Starts a console and an upstream for this test alone, signs in and opens a page. */
  start: (options?: Start) => Promise<RunningConsole>;
  /** The address of a demo that this test alone uses, and may change. */
  ownDemo: string;
  /** Fails the test if the page throws, breaks its CSP or reaches for another machine. */
  cleanPage: void;
}

/** The simulator's first account, which incidents belong to unless they name another. */
export const northmill = "ACC-1048213";
export const harbour = "WGC-1-7c3e9a51d2b84f60";

export const ref = (id: string) => ({ account: northmill, id });
export const inPanel = (id: string) => `/incidents?open=${northmill}/${id}`;

export async function signIn(page: Page, url: string, name: string) {
  const { csrfToken } = await (await page.request.get(`${url}/api/auth/csrf`)).json();
  const response = await page.request.post(`${url}/api/auth/callback/credentials`, {
    headers: { Origin: url },
    form: { csrfToken, json: "true", email: `${name}@corp.example`, password: testPassword },
  });
  await expect(response).toBeOK();
}

/** Leaves first, because an open page reloads itself when someone else signs in. */
export async function openAs(page: Page, name: string, url: string) {
  await page.goto("about:blank");
  await signIn(page, new URL(url).origin, name);
  await page.goto(url);
}

async function firstPass({ url, tokens }: RunningConsole) {
  const headers = { Authorization: `Bearer ${tokens.admin}` };
  const isDone = async () => {
    const { items } = await (await fetch(`${url}/api/v1/sync`, { headers })).json();
    return items.every((sync: { lastFullPass: string | null }) => sync.lastFullPass !== null);
  };
  await expect.poll(isDone, { intervals: [100] }).toBe(true);
}

export const test = base.extend<Fixtures, { server: SharedServer; demoUrl: string }>({
  start: async ({ page, server }, use) => {
    let running: RunningConsole | undefined;
    await use(async ({ as = "analyst", incidents = [], at = "/incidents", ...options } = {}) => {
      const before = async (upstream: SimulatorControl) => {
        for (const members of incidents) await upstream.addIncident(members);
        await options.before?.(upstream);
      };
      // next-auth reads its address once, so a console with another one needs its own process.
      const shared = options.env?.PARAPET_URL ? undefined : server;
      running = await startConsole({ ...options, before }, shared);
      if (incidents.length > 0) await firstPass(running);
      if (as !== "nobody") await signIn(page, running.url, as);
      await page.goto(running.url + at);
      return running;
    });
    await running?.stop();
  },

  ownDemo: async ({}, use) => {
    const demo = await startDemo();
    await use(demo.url);
    await demo.stop();
  },

  server: [
    async ({}, use) => {
      const server = await startSharedServer();
      await use(server);
      await server.close();
    },
    { scope: "worker" },
  ],

  demoUrl: [
    async ({}, use) => {
      const demo = await startDemo();
      await use(demo.url);
      await demo.stop();
    },
    { scope: "worker" },
  ],

  cleanPage: [
    async ({ page }, use) => {
      const faults: string[] = [];
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("console", (message) => {
        // The browser logs every refused request, and many tests cause one on purpose.
        const isRefusal = message.text().startsWith("Failed to load resource");
        if (message.type() === "error" && !isRefusal) faults.push(message.text());
      });
      page.on("request", (request) => {
        if (new URL(request.url()).hostname !== "localhost") faults.push(request.url());
      });
      await page.addInitScript(() => {
        addEventListener("securitypolicyviolation", (event) => {
          console.error(`The CSP blocked ${event.blockedURI}`);
        });
      });
      await use();
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],
});

export { expect };
