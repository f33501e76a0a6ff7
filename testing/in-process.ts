// The services in the test's own process, on a real database and a real simulator. No job runs by
// itself: a test lets time pass, and then what is due runs to its end.
import { test as base } from "vitest";
import { listQuery } from "@/lib/api/list-route";
import type { Person } from "@/lib/model/people/people";
import { connect } from "@/lib/server/connections/connections";
import type { Context } from "@/lib/server/core/context";
import { listPage } from "@/lib/server/core/lists/serve-list";
import type { ServedList } from "@/lib/server/core/lists/served-list";
import { readSettings } from "@/lib/server/core/settings";
import { jobName } from "@/lib/server/core/sync/resource";
import { servedIncidents } from "@/lib/server/incidents/list";
import { postureResources } from "@/lib/server/start/resources";
import { closeServices, openServices } from "@/lib/server/start/services";
import { SimulatorControl } from "@/simulator/control/client";
import { startSimulator, type SimulatorOptions } from "@/simulator/start";
import type { Env } from "./storage";
import { migratedStorage } from "./template-database";

type Query = Record<string, string | number | undefined>;

/**
 * Without `posture`, risk, events, patches and software are not read, which spares 40 calls. With
 * `stillClock`, no time passes while jobs run, so a slow machine sees no more retries than a quick one.
 */
export async function openInProcess(
  env: Env = {},
  {
    posture = false,
    managed = 0,
    seeded = {} as Pick<SimulatorOptions, "seed" | "incidents" | "devices">,
    stillClock = false,
    sqlite = !process.env.TEST_DATABASE_URL,
  } = {},
) {
  const simulator = await startSimulator({ actionMs: 0, managed, ...seeded });
  const storage = await migratedStorage({ sqlite });
  const settings = readSettings({ ...storage.env, PARAPET_LOG_LEVEL: "error", ...env });
  let ahead = 0;
  let lastMoved = Date.now();
  const now = () => (stillClock ? lastMoved : Date.now()) + ahead;
  const advance = (milliseconds: number) => {
    ahead += milliseconds;
    lastMoved = Date.now();
  };
  const services = await openServices(settings, { now, sleep: async () => {} });
  const idle = (name: string) => ({ name, parallel: 1_000, run: async () => null });
  if (!posture) services.jobs.define(postureResources.map((one) => idle(jobName(one, "pass"))));
  const [north, harbour] = simulator.accounts;

  const as = (person: Partial<Person> = {}): Context => ({
    ...services,
    address: "203.0.113.200",
    note: async () => {},
    actor: { id: "1", email: "analyst@corp.example", role: "analyst", scope: "all", ...person },
  });
  const list = (query: Query = {}, person?: Partial<Person>) =>
    listPage(as(person), servedIncidents, listQuery.parse(query));

  return {
    services,
    settings,
    upstream: new SimulatorControl(simulator.url),
    upstreamUrl: simulator.url,
    north,
    harbour,
    provider: simulator.provider,
    managed: simulator.managed,
    as,
    list,
    /** The first page of any list. */
    page: <Item>(served: ServedList<Item>, query: Query = {}, person?: Partial<Person>) =>
      listPage(as(person), served, listQuery.parse(query)),
    connect: (account = north) => connect(services, { ...account, url: simulator.url }),
    /** Moves the clock on, and runs nothing. */
    advance,
    /** Moves the clock on, by one poll unless told otherwise, and runs the jobs that are due. */
    async pass(milliseconds = 5_000) {
      advance(milliseconds);
      await services.jobs.drain();
    },
    /** The ids on every page of the incident list. */
    async ids(query: Query = {}) {
      const ids: string[] = [];
      let cursor: string | undefined;
      do {
        const page = await list({ limit: 500, ...query, cursor });
        ids.push(...page.items.map(({ id }) => id));
        cursor = page.nextCursor ?? undefined;
      } while (cursor);
      return ids;
    },
    async close() {
      await closeServices(services);
      await simulator.close();
      await storage.remove();
    },
  };
}

export type InProcess = Awaited<ReturnType<typeof openInProcess>>;

/** `parapet` has Northmill connected, and has not read it yet. */
export const test = base.extend<{
  env: Env;
  posture: boolean;
  parapet: InProcess;
  upstream: SimulatorControl;
}>({
  env: async ({}, use) => use({}),
  posture: false,
  parapet: async ({ env, posture }, use) => {
    const parapet = await openInProcess(env, { posture });
    await parapet.connect();
    await use(parapet);
    await parapet.close();
  },
  upstream: async ({ parapet }, use) => use(parapet.upstream),
});

export const postureTest = test.extend<{ posture: boolean }>({ posture: true });
