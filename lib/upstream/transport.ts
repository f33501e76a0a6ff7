import { setTimeout as delay } from "node:timers/promises";
import PQueue from "p-queue";
import { z } from "zod";
import type { ConnectionSettings } from "@/lib/model/connections/connection";
import { capitalised } from "@/lib/model/text/words";
import { MINUTE, SECOND, type Clock } from "@/lib/model/time/time";
import { addressesOf, type Addresses, type Service } from "./addresses";
import { dialects } from "./dialects";
import { timedOut, type Exchange, type Network } from "./exchange";
import {
  isUpstreamProblem,
  refusedWith,
  unreadableResponse,
  UpstreamProblem,
  type Failure,
} from "./failure";
import { integer } from "./lenient";
import { codes } from "./mfa/errors";
import { basicCredentials, callRequest, tokenRequest, type Call } from "./requests";
import { readResponse, type UpstreamResponse } from "./response";

const tokenResponse = z.object({ access_token: z.string().regex(/^[!-~]+$/), expires_in: integer });

const RENEW_EARLY = 5 * MINUTE;

function tokenProblem({ failure }: UpstreamProblem, vendor: string): UpstreamProblem {
  const wrongCredentials = [400, 401, 403].some((status) => status === failure.status);
  const message = wrongCredentials
    ? `${capitalised(vendor)} did not accept the access ID and its password (${String(failure.status)}).`
    : failure.message;
  return new UpstreamProblem({ ...failure, message, mayHaveActed: false, gettingToken: true });
}

/** The access token of one connection. However many calls want it, one renewal runs at a time. */
class AccessToken {
  private cached: { value: string; renewAt: number; expiresAt: number } | undefined;
  private renewal: Promise<string> | undefined;

  constructor(
    private readonly requestToken: () => Promise<unknown>,
    private readonly now: Clock,
    private readonly vendor: string,
  ) {}

  async get(): Promise<string> {
    const { cached } = this;
    if (cached && this.now() < cached.renewAt) return cached.value;
    const renewal = (this.renewal ??= this.renew().finally(() => (this.renewal = undefined)));
    if (!cached || this.now() >= cached.expiresAt) return renewal;
    // The old token still works, so an early renewal neither delays this call nor fails it.
    renewal.catch(() => undefined);
    return cached.value;
  }

  /** Forgets a token that was refused, unless another call has replaced it already. */
  reject(value: string): void {
    if (this.cached?.value === value) this.cached = undefined;
  }

  private async renew(): Promise<string> {
    const askedAt = this.now();
    try {
      const response = tokenResponse.safeParse(await this.requestToken()).data;
      if (!response) throw unreadableResponse("an access token", this.vendor);
      const life = (response.expires_in ?? 3_600) * SECOND;
      const expiresAt = askedAt + life;
      const renewAt = expiresAt - Math.min(RENEW_EARLY, life / 2);
      this.cached = { value: response.access_token, renewAt, expiresAt };
      return response.access_token;
    } catch (error) {
      throw isUpstreamProblem(error) ? tokenProblem(error, this.vendor) : error;
    }
  }
}

/** Called with the outcome of each HTTP exchange. */
export type CallObserver = (
  service: Service | "token",
  outcome: "ok" | "rateLimited" | Failure["kind"],
) => void;

export interface TransportOptions {
  network: Network;
  now: Clock;
  timeoutMs: number;
  /** Waits before a call is repeated. By default on a real timer. */
  sleep?: ((ms: number) => Promise<void>) | undefined;
  countCall: () => void;
  observe?: CallObserver;
  /** For a managed account: asks its provider what its token must be requested with. */
  audience?: (() => Promise<string>) | undefined;
}

const PARALLEL_CALLS = 12;
const BACKOFF_MS = [200, 800];
const MAX_WAIT = 10 * SECOND;

/** A read can always be repeated, a write only if it surely had no effect. */
function isWorthRepeating(failure: Failure, { method, once }: Call): boolean {
  if (once) return false;
  const isTransient = ["unreachable", "cutOff", "serverError"].includes(failure.kind);
  return (isTransient || failure.status === 429) && (method === "GET" || !failure.mayHaveActed);
}

/** The MFA service may also answer a wrong password with a 401, which then has a code of its own. */
function refusedToken(error: unknown): boolean {
  const code = isUpstreamProblem(error) ? error.failure.code : undefined;
  return refusedWith(error, 401) && (code === undefined || code === codes.accessTokenRefused);
}

function unlessAborted<Value>(
  promise: Promise<Value>,
  signal: AbortSignal,
  vendor: string,
): Promise<Value> {
  return new Promise((resolve, reject) => {
    const giveUp = (): void => reject(timedOut(vendor, false));
    signal.addEventListener("abort", giveUp, { once: true });
    promise.then(resolve, reject).finally(() => signal.removeEventListener("abort", giveUp));
    if (signal.aborted) giveUp();
  });
}

/** Every call of one account goes through here. Only this class holds the key and the token. */
export class Transport {
  private readonly addresses: Addresses;
  private readonly vendor: string;
  private readonly token: AccessToken;
  /** One per service, so that a hung service cannot block the others. */
  private readonly queues: Record<Service, PQueue> = {
    incidents: new PQueue({ concurrency: PARALLEL_CALLS }),
    mfa: new PQueue({ concurrency: PARALLEL_CALLS }),
    endpoint: new PQueue({ concurrency: PARALLEL_CALLS }),
    platform: new PQueue({ concurrency: PARALLEL_CALLS }),
  };
  private audience: string | undefined;
  private quietUntil = 0;

  constructor(
    private readonly connection: ConnectionSettings,
    private readonly options: TransportOptions,
  ) {
    this.addresses = addressesOf(connection);
    this.vendor = dialects[connection.dialect].vendor;
    this.token = new AccessToken(() => this.requestToken(), options.now, this.vendor);
  }

  /** The response's JSON. Throws an upstream problem that says whether the call may have acted. */
  async call(call: Call): Promise<unknown> {
    return (await this.response(call)).json;
  }

  async response(call: Call): Promise<UpstreamResponse> {
    const withinMs = Math.min(call.withinMs ?? Infinity, this.options.timeoutMs);
    const deadline = performance.now() + withinMs;
    const signal = AbortSignal.timeout(withinMs);
    for (let attempt = 0; ; attempt += 1) {
      try {
        return await this.inTurn(call, signal);
      } catch (error) {
        if (!isUpstreamProblem(error) || !isWorthRepeating(error.failure, call)) throw error;
        const backoff = BACKOFF_MS[attempt] ?? Infinity;
        const wait = Math.max(backoff, error.failure.retryAfterMs ?? 0);
        if (wait > MAX_WAIT || performance.now() + wait >= deadline) throw error;
        await (this.options.sleep ?? delay)(wait);
      }
    }
  }

  async checkCredentials(): Promise<void> {
    await this.token.get();
  }

  private async inTurn(call: Call, signal: AbortSignal): Promise<UpstreamResponse> {
    let started = false;
    const done = this.queues[call.service].add(() => {
      if (signal.aborted) throw timedOut(this.vendor, false);
      started = true;
      return this.withToken(call, signal);
    });
    // A call that has started reports its own failure, including whether it may have had an effect.
    return unlessAborted(done, signal, this.vendor).catch((error: unknown) => {
      if (started) return done;
      throw error;
    });
  }

  private async withToken(call: Call, signal: AbortSignal): Promise<UpstreamResponse> {
    const token = await unlessAborted(this.token.get(), signal, this.vendor);
    try {
      return await this.send(call, token, signal);
    } catch (error) {
      if (!refusedToken(error)) throw error;
      this.token.reject(token);
      return this.send(call, await unlessAborted(this.token.get(), signal, this.vendor), signal);
    }
  }

  private async send(call: Call, token: string, signal: AbortSignal): Promise<UpstreamResponse> {
    const request = {
      ...callRequest(this.connection, this.addresses, call, token),
      signal,
      peer: this.vendor,
    };
    return this.exchange(call.service, request, [token, ...(call.secrets ?? [])]);
  }

  private async requestToken(): Promise<unknown> {
    const basic = basicCredentials(this.connection);
    this.audience ??= await this.options.audience?.();
    const signal = AbortSignal.timeout(this.options.timeoutMs);
    const request = {
      ...tokenRequest(this.addresses, basic, this.audience),
      signal,
      peer: this.vendor,
    };
    try {
      return (await this.exchange("token", request, [basic])).json;
    } catch (error) {
      // Nothing says how long an audience lasts.
      this.audience = undefined;
      throw error;
    }
  }

  private async exchange(
    service: Service | "token",
    request: Exchange,
    secrets: string[],
  ): Promise<UpstreamResponse> {
    const { countCall, observe } = this.options;
    this.keepQuiet();
    countCall();
    try {
      const response = await this.read(request, secrets);
      observe?.(service, "ok");
      return response;
    } catch (error) {
      if (isUpstreamProblem(error))
        observe?.(service, error.failure.status === 429 ? "rateLimited" : error.failure.kind);
      throw error;
    }
  }

  private async read(request: Exchange, secrets: string[]): Promise<UpstreamResponse> {
    const { network, now } = this.options;
    const response = await network.exchange(request);
    try {
      const { apiKey, accessPassword } = this.connection;
      return readResponse(response, this.vendor, [...secrets, apiKey, accessPassword]);
    } catch (error) {
      const wait = isUpstreamProblem(error) ? (error.failure.retryAfterMs ?? 0) : 0;
      if (response.status === 429 && wait > MAX_WAIT) {
        this.quietUntil = now() + Math.min(wait, 900 * SECOND);
      }
      throw error;
    }
  }

  /** A `Retry-After` that is too long for one call to wait out also applies to later calls. */
  private keepQuiet(): void {
    const retryAfterMs = this.quietUntil - this.options.now();
    if (retryAfterMs <= 0) return;
    const message = `${capitalised(this.vendor)} is limiting calls (429), and has asked Parapet to wait.`;
    const failure = { status: 429, message, retryAfterMs, mayHaveActed: false };
    throw new UpstreamProblem({ kind: "refused", ...failure });
  }
}
