// A real `parapet serve` in front of a simulator of its own.
import { scryptSync } from "node:crypto";
import { roles, type AccountScope, type Role } from "@/lib/model/people/people";
import { addPerson } from "@/lib/server/auth/people";
import { connect } from "@/lib/server/connections/connections";
import type { Services } from "@/lib/server/core/services";
import { readSettings } from "@/lib/server/core/settings";
import { createToken } from "@/lib/server/people/tokens";
import { closeServices, openServices } from "@/lib/server/start/services";
import { SimulatorControl } from "@/simulator/control/client";
import { startSimulator } from "@/simulator/start";
import { freePort, startCommand } from "./command";
import type { SharedServer } from "./shared-server";
import { connectionEnv, freshStorage, type Env } from "./storage";
import { migratedStorage } from "./template-database";

export const testPassword = "correct horse battery staple";

// A hash stores its own cost, so a cheap one lets these people sign in normally but quickly.
const cheapKey = scryptSync(testPassword, Buffer.alloc(16), 32, { N: 16, r: 8, p: 1 });
export const cheapHash = `scrypt$16$8$1$${Buffer.alloc(16).toString("base64")}$${cheapKey.toString("base64")}`;

export interface ConsoleOptions {
  env?: Env;
  secondAccount?: boolean;
  /** For a test that runs once, on SQLite even if there is a PostgreSQL. */
  sqlite?: true;
  /** How many accounts the simulator's provider manages. It is not connected. */
  managed?: number;
  /** By default there is one person of each role, such as analyst@corp.example. */
  people?: false;
  /** The stored form of `testPassword`; by default one that costs nothing to check. */
  passwordHash?: string;
  /** Runs before Parapet starts. */
  before?: (upstream: SimulatorControl) => Promise<unknown>;
}

/** With `shared`, the console runs in that process, and cannot be sent a signal. */
export async function startConsole(options: ConsoleOptions = {}, shared?: SharedServer) {
  const simulator = await startSimulator({ actionMs: 300, managed: options.managed ?? 0 });
  const { accounts } = simulator;
  const upstream = new SimulatorControl(simulator.url);
  const people = options.people === false ? [] : roles;
  // With nothing to prepare, `serve` meets an empty database, as on a first start.
  const isPrepared = people.length > 0 || options.secondAccount;
  const storage = await (isPrepared ? migratedStorage : freshStorage)({ sqlite: options.sqlite });
  const port = shared?.port ?? (await freePort());
  const env = {
    ...storage.env,
    ...connectionEnv(simulator.url, accounts[0]),
    PORT: String(port),
    ...options.env,
  };
  const place = { folder: storage.folder, env };

  async function withServices<Result>(work: (services: Services) => Promise<Result>) {
    const services = await openServices(readSettings(env));
    return work(services).finally(() => closeServices(services));
  }

  /** Returns an API token of the new person. */
  async function enrol(services: Services, email: string, role: Role, scope: AccountScope) {
    await addPerson(services, { email, role, scope }, options.passwordHash ?? cheapHash);
    return createToken(services, email);
  }

  const tokens = {} as Record<Role, string>;
  if (isPrepared) {
    await withServices(async (services) => {
      for (const role of people) {
        tokens[role] = await enrol(services, `${role}@corp.example`, role, "all");
      }
      if (options.secondAccount) await connect(services, { ...accounts[1], url: simulator.url });
    });
  }
  await options.before?.(upstream);
  const serve = () => shared?.serve(place) ?? startCommand(["serve"], place);
  let server = await serve();

  return {
    url: `http://localhost:${port}`,
    upstream,
    upstreamUrl: simulator.url,
    accounts,
    provider: simulator.provider,
    managed: simulator.managed,
    place,
    database: storage.database,
    tokens,
    enrol: (email: string, role: Role, scope: AccountScope = "all") =>
      withServices((services) => enrol(services, email, role, scope)),
    output: () => server.output(),
    /** Ends the server alone, and returns its exit code. */
    signal: (signal: NodeJS.Signals) => server.stop(signal),
    /** `whileDown` runs between the end of the old process and the start of the new. */
    async restart(signal: NodeJS.Signals, whileDown?: () => Promise<unknown>) {
      await server.stop(signal);
      await whileDown?.();
      server = await serve();
    },
    /** A kill and a restart, without the wait for the dead server's claims to expire. */
    crash(whileDown?: () => Promise<unknown>) {
      return this.restart("SIGKILL", async () => {
        await withServices(({ db }) =>
          db.updateTable("jobs").set({ claimedUntil: 0 }).where("claim", "is not", null).execute(),
        );
        await whileDown?.();
      });
    },
    async stop() {
      // Together, because a shared server waits for its calls, and the simulator may be holding some.
      await Promise.all([server.stop("SIGKILL"), simulator.close()]);
      await storage.remove();
    },
  };
}

export type RunningConsole = Awaited<ReturnType<typeof startConsole>>;

export async function startDemo() {
  const storage = await freshStorage({ sqlite: true });
  const port = await freePort();
  const env = { ...storage.env, PORT: String(port) };
  const demo = await startCommand(["demo"], { folder: storage.folder, env });
  return {
    url: `http://localhost:${port}`,
    async stop() {
      await demo.stop("SIGKILL");
      await storage.remove();
    },
  };
}
