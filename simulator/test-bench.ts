import { onTestFinished } from "vitest";
import { SimulatorControl } from "@/simulator/control/client";
import { startSimulator, type SimulatedAccount, type SimulatorOptions } from "./start";

interface Reply {
  status: number;
  body: unknown;
}

/** A plain client of one account. A test may change its headers. */
export class Caller {
  readonly headers = new Headers({
    Accept: "application/json",
    "Content-Type": "application/json",
  });

  constructor(
    private readonly url: string,
    readonly account: SimulatedAccount,
  ) {
    const header = account.dialect === "generic" ? "Service-API-Key" : "WatchGuard-API-Key";
    this.headers.set(header, account.apiKey);
  }

  async signIn(
    id = this.account.accessId,
    password = this.account.accessPassword,
    form: Record<string, string> = {},
  ): Promise<Reply> {
    const response = await fetch(`${this.url}/oauth/token`, {
      method: "POST",
      headers: { Authorization: `Basic ${btoa(`${id}:${password}`)}` },
      body: new URLSearchParams({ grant_type: "client_credentials", scope: "api-access", ...form }),
    });
    const body: unknown = await response.json();
    if (body instanceof Object && "access_token" in body) {
      this.headers.set("Authorization", `Bearer ${String(body.access_token)}`);
    }
    return { status: response.status, body };
  }

  endpoint(path: string): string {
    return `/rest/endpoint-security/management/api/v1/accounts/${this.account.accountId}${path}`;
  }

  /** A path that does not start with `/rest` is one of the account's incident service. */
  fetch(method: string, path: string, body?: unknown): Promise<Response> {
    const service = `/rest/threatsync/management/v1/${this.account.accountId}`;
    return fetch(this.url + (path.startsWith("/rest") ? path : service + path), {
      method,
      headers: this.headers,
      body: JSON.stringify(body),
      redirect: "manual",
    });
  }

  async send(method: string, path: string, body?: unknown): Promise<Reply> {
    const response = await this.fetch(method, path, body);
    return { status: response.status, body: await response.json() };
  }

  async status(method: string, path: string, body?: unknown): Promise<number> {
    return (await this.send(method, path, body)).status;
  }

  async get(path: string): Promise<unknown> {
    return (await this.send("GET", path)).body;
  }
}

interface Bench {
  url: string;
  close: () => Promise<void>;
  control: SimulatorControl;
  generic: Caller;
  watchguard: Caller;
}

/** A simulator for one test, with a signed-in caller for each dialect. */
export async function simulate(options?: SimulatorOptions): Promise<Bench> {
  const simulator = await startSimulator(options);
  const { url, accounts } = simulator;
  const close = (): Promise<void> => simulator.close();
  onTestFinished(close);
  const [generic, watchguard] = [new Caller(url, accounts[0]), new Caller(url, accounts[1])];
  await Promise.all([generic.signIn(), watchguard.signIn()]);
  return { url, close, control: new SimulatorControl(url), generic, watchguard };
}
