import type { HonoRequest, MiddlewareHandler } from "hono";
import { mediaTypes } from "@/simulator/http/input";
import { Refusal } from "@/simulator/http/refusal";
import { findTenant } from "@/simulator/provider/tree";
import type { State, Tenant } from "@/simulator/state";
import type { Dialect, SimulatedAccount } from "@/simulator/world/accounts";

export const keyHeaders: Record<Dialect, string> = {
  generic: "Service-API-Key",
  watchguard: "WatchGuard-API-Key",
};

export interface Guarded {
  Variables: { tenant: Tenant; accessId: string };
}

export type Denial = "token" | "key" | "account" | "readOnly";

const denials: Record<Denial, { status: number; message: string }> = {
  token: { status: 401, message: "The access token is missing, unknown or expired." },
  key: { status: 403, message: "The API key is missing, wrong or in the wrong header." },
  account: { status: 403, message: "The access token is not for this account." },
  readOnly: { status: 403, message: "A read-write access ID is required." },
};

const admitsJson = ["application/json", "application/*", "*/*"];

function hasKey(request: HonoRequest, account: SimulatedAccount): boolean {
  return Object.entries(keyHeaders).every(
    ([dialect, name]) =>
      request.header(name) === (dialect === account.dialect ? account.apiKey : undefined),
  );
}

interface Rules {
  /** For a service with errors of its own. */
  reword?: (denial: Denial, refusal: Refusal) => Refusal;
  /** Which calls a read-only access ID is refused. By default, all but a GET. */
  isWrite?: (method: string) => boolean;
}

/** The checks that all services make. */
export function guard(
  state: State,
  { reword = (_, refusal) => refusal, isWrite = (method) => method !== "GET" }: Rules = {},
): MiddlewareHandler<Guarded> {
  const deny = (denial: Denial): Refusal =>
    reword(denial, new Refusal(denials[denial].status, denials[denial].message));

  return async (context, next) => {
    const { req } = context;
    const token = /^Bearer (\S+)$/.exec(req.header("Authorization") ?? "")?.[1];
    const grant = state.tokens.grantOf(token ?? "");
    if (!grant) throw deny("token");
    const tenant = findTenant(state, grant.accountId);
    if (!tenant) throw deny("account");
    if (!hasKey(req, tenant.account)) throw deny("key");
    // Only the audience call has no account in its path.
    if ((req.param("account") ?? grant.accountId) !== grant.accountId) throw deny("account");
    if (grant.readOnly && isWrite(req.method)) throw deny("readOnly");
    if (!mediaTypes(req.header("Accept") ?? "*/*").some((type) => admitsJson.includes(type))) {
      throw new Refusal(406, "Accept must admit application/json.");
    }
    const isJson = mediaTypes(req.header("Content-Type")).includes("application/json");
    if (req.method !== "GET" && !isJson) {
      throw new Refusal(415, "Content-Type must be application/json.");
    }
    context.set("tenant", tenant);
    context.set("accessId", grant.accessId);
    await next();
  };
}
