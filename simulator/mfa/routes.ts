import { Hono } from "hono";
import { guard, type Denial, type Guarded } from "@/simulator/access/guard";
import type { Refusal } from "@/simulator/http/refusal";
import type { State } from "@/simulator/state";
import { authenticationRoutes } from "./authentication-routes";
import { MfaRefusal, refusal } from "./refusal";

const denialCodes: Partial<Record<Denial, string>> = {
  token: "201115012",
  account: "201115001",
  readOnly: "201115013",
};

function withCode(denial: Denial, plain: Refusal): Refusal {
  const code = denialCodes[denial];
  return code ? new MfaRefusal(plain.status, code, plain.message) : plain;
}

export function mfaRoutes(state: State): Hono<Guarded> {
  const routes = new Hono<Guarded>();
  routes.use(guard(state, { reword: withCode, isWrite: () => true }));
  routes.use("/resources/:resource/*", async ({ req, var: { tenant } }, next) => {
    const ordered = state.mfaRefusals.shift();
    if (ordered) throw new MfaRefusal(ordered.status, ordered.code, "The request was refused");
    if (state.quirks.noMfaLicence || tenant === state.provider.tenant) throw refusal("noLicence");
    if (req.param("resource") !== tenant.account.mfaResourceId) throw refusal("noResource");
    await next();
  });
  routes.route("/resources/:resource", authenticationRoutes(state));
  return routes;
}
