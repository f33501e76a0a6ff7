import type { HttpBindings } from "@hono/node-server";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import type { HonoRequest, MiddlewareHandler } from "hono";
import { basicClaim } from "@/simulator/access/token-route";
import { parseJson } from "@/simulator/http/input";
import { findAudience, findTenant } from "@/simulator/provider/tree";
import type { State, Tenant } from "@/simulator/state";
import { faultEffects } from "./fault-effects";
import { members } from "./messages";

const defaultDelayMs = 2000;

/** A call that asks for a managed account's audience, or for its token, counts as that account's. */
function namedIn(state: State, { path }: HonoRequest, body: string): Tenant | undefined {
  if (path === "/oauth/token")
    return findAudience(state, new URLSearchParams(body).get("audience"));
  if (path.endsWith("/audiences")) {
    return findTenant(state, members.safeParse(parseJson(body)).data?.accountId);
  }
  return path
    .split("/")
    .map((part) => findTenant(state, part))
    .find((tenant) => tenant !== undefined);
}

function accountOf(state: State, request: HonoRequest, body: string): string | null {
  return (namedIn(state, request, body) ?? basicClaim(state, request))?.account.accountId ?? null;
}

/** Middleware for every service: logs the call, adds the latency and applies a fault. */
export function interceptCalls(state: State): MiddlewareHandler<{ Bindings: HttpBindings }> {
  return async (context, next) => {
    const { req, env } = context;
    const { outgoing } = env;
    const abandoned = new Promise<void>((resolve) => outgoing.once("close", resolve));
    // Read now, so that a delayed write still happens after its caller has given up.
    const body = await req.text();
    const call = state.calls.arrive(
      req.method,
      new URL(req.url),
      accountOf(state, req, body),
      body,
    );
    const due = state.faults.take(call);
    if (state.settings.latencyMs > 0) await state.timers.wait(state.settings.latencyMs);

    async function handle(): Promise<Response> {
      await next();
      return context.res;
    }

    const response = due
      ? await faultEffects[due.fault.name]({
          status: due.fault.status,
          outgoing,
          handle,
          delay: () =>
            Promise.race([due.cleared, state.timers.wait(due.fault.delayMs ?? defaultDelayMs)]),
          hang: () => Promise.race([due.cleared, abandoned]),
        })
      : await handle();

    call.status = response?.status ?? (outgoing.headersSent ? outgoing.statusCode : null);
    // Hono would otherwise copy the headers of the response that a fault replaces.
    context.res = undefined;
    context.res = response ?? RESPONSE_ALREADY_SENT;
  };
}
