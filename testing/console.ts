// A real `parapet serve` in front of a simulator of its own.
import { roles, type AccountScope, type Role } from "@/lib/model/people";
import { hashPassword } from "@/lib/server/auth/passwords";
import { addPerson, createToken } from "@/lib/server/auth/people";
import { connect } from "@/lib/server/connections/connections";
import { closeServices, openServices, type Services } from "@/lib/server/setup/services";
import { readSettings } from "@/lib/server/setup/settings";
import { SimulatorControl } from "@/simulator/control/client";
import { startSimulator } from "@/simulator/start";
import { freePort, startCommand } from "./command";
import { connectionEnv, freshStorage, type Env } from "./storage";

export const testPassword = "correct horse battery staple";
let testPasswordHash: Promise<string> | undefined;

export interface ConsoleOptions {
  env?: Env;
  secondAccount?: boolean;
  /** By default there is one person of each role, such as analyst@corp.example. */
  people?: false;
  /** Runs before Parapet starts. */
  before?: (upstream: SimulatorControl) => Promise<unknown>;
}

export async function startConsole(options: ConsoleOptions = {}) {
  const simulator = await startSimulator({ actionMs: 300 });
  const { accounts } = simulator;
  const upstream = new SimulatorControl(simulator.url);
  const storage = await freshStorage();
  const port = await freePort();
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

  /** Answers an API token of the new person. */
  async function enrol(email: string, role: Role, scope: AccountScope = "all") {
    const hash = await (testPasswordHash ??= hashPassword(testPassword));
    return withServices(async (services) => {
      await addPerson(services, { email, role, scope }, hash);
      return createToken(services, email);
    });
  }

  const tokens = {} as Record<Role, string>;
  for (const role of options.people === false ? [] : roles) {
    tokens[role] = await enrol(`${role}@corp.example`, role);
  }
  if (options.secondAccount) {
    await withServices((services) => connect(services, { ...accounts[1], url: simulator.url }));
  }
  await options.before?.(upstream);
  let server = await startCommand(["serve"], place);

  return {
    url: `http://localhost:${port}`,
    upstream,
    upstreamUrl: simulator.url,
    accounts,
    place,
    database: storage.database,
    tokens,
    enrol,
    output: () => server.output(),
    /** `whileDown` runs between the end of the old process and the start of the new. */
    async restart(signal: NodeJS.Signals, whileDown?: () => Promise<unknown>) {
      await server.stop(signal);
      await whileDown?.();
      server = await startCommand(["serve"], place);
    },
    async stop() {
      await server.stop("SIGKILL");
      await simulator.close();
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
