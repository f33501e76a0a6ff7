import { once } from "node:events";
import { createServer } from "node:http";
import { getRequestListener } from "@hono/node-server";
import { seedPosture } from "@/simulator/endpoint/posture/seed";
import { seedDevices } from "@/simulator/endpoint/seed/devices";
import { seedTasks } from "@/simulator/endpoint/tasks/seed/tasks";
import { startArrivals } from "@/simulator/incidents/seed/arrivals";
import { seedIncidents } from "@/simulator/incidents/seed/history";
import type { Mailbox } from "@/simulator/mail/mailbox";
import { createManaged, summaryOf, type ManagedAccount } from "@/simulator/provider/managed";
import { seedManagedDevices, seedManagedIncidents } from "@/simulator/provider/seed";
import type { SimulatedAccount } from "@/simulator/world/accounts";
import { createApp } from "./app";
import { createState } from "./state";

export type { SimulatedAccount };

export interface SimulatorOptions {
  /** 0, the default, takes any free port. */
  port?: number;
  /** Seeded incidents, over both accounts. */
  incidents?: number;
  /** Listed devices, over both accounts. From 432 on, they include every host of an incident. */
  devices?: number;
  /** The provider's accounts. Each gets a few devices and incidents, if any are seeded. */
  managed?: number;
  seed?: number;
  latencyMs?: number;
  /** The mean gap between new incidents. With 0, the default, none arrive. */
  arrivalSeconds?: number;
  /** The time that an action, an isolation, a release or the scan of one device takes to finish. */
  actionMs?: number;
  /** Its mail is shown at /mailbox. Whoever opened it closes it. */
  mailbox?: Mailbox;
}

export interface Simulator {
  url: string;
  accounts: [SimulatedAccount, SimulatedAccount];
  provider: SimulatedAccount;
  /** As at the start, with the delegated ones and those of a child that is a provider. */
  managed: ManagedAccount[];
  close(): Promise<void>;
}

export async function startSimulator(options: SimulatorOptions = {}): Promise<Simulator> {
  const { port = 0, incidents = 0, devices = 0, seed = 1, arrivalSeconds = 0 } = options;
  const { latencyMs = 0, actionMs = 1500 } = options;
  const state = createState({ seed, latencyMs, actionMs });

  // The process may be shared with the console, which needs the real Request and Response.
  const listener = getRequestListener(createApp(state, options.mailbox).fetch, {
    overrideGlobalObjects: false,
  });
  const server = createServer((request, response) => void listener(request, response));
  // Node's default of five seconds would close a connection just as the next poll reuses it.
  server.keepAliveTimeout = 120_000;
  await once(server.listen(port, "127.0.0.1"), "listening");

  seedDevices(state, devices, Date.now());
  if (devices > 0) seedTasks(state, Date.now());
  const now = Date.now();
  seedIncidents(state, incidents, now);
  if (devices > 0) seedPosture(state, now);
  const managed = createManaged(state, options.managed ?? 0);
  for (const tenant of managed) {
    if (devices > 0) seedManagedDevices(state, tenant, now);
    if (incidents > 0) seedManagedIncidents(state, tenant, now);
  }
  if (arrivalSeconds > 0) startArrivals(state, arrivalSeconds);

  const address = server.address();
  const [first, second] = state.tenants;
  return {
    url: `http://127.0.0.1:${typeof address === "object" && address ? address.port : port}`,
    accounts: [{ ...first.account }, { ...second.account }],
    provider: { ...state.provider.tenant.account },
    managed: managed.map(summaryOf),
    async close() {
      state.timers.stop();
      state.faults.clear();
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}
