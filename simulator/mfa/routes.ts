import { Hono } from "hono";
import { z } from "zod";
import { guard, type Denial, type Guarded } from "@/simulator/access/guard";
import { readBody } from "@/simulator/http/input";
import { Refusal } from "@/simulator/http/refusal";
import type { State } from "@/simulator/state";
import { MfaRefusal } from "./refusal";

const denialCodes: Partial<Record<Denial, string>> = {
  token: "201115012",
  account: "201115001",
  readOnly: "201115013",
};

const policyRequest = z.strictObject({
  login: z.string().min(1),
  originIpAddress: z.ipv4().or(z.literal("")).optional(),
});

function withCode(denial: Denial, refusal: Refusal): Refusal {
  const code = denialCodes[denial];
  return code ? new MfaRefusal(refusal.status, code, refusal.message) : refusal;
}

function asInvalidRequest(error: unknown): never {
  throw error instanceof Refusal ? new MfaRefusal(400, "201115003", error.message) : error;
}

export function mfaRoutes(state: State): Hono<Guarded> {
  const routes = new Hono<Guarded>();
  routes.use(guard(state, withCode));

  routes.post("/resources/:resource/authenticationpolicy", async (context) => {
    await readBody(context.req, policyRequest).catch(asInvalidRequest);
    if (context.req.param("resource") !== context.var.tenant.account.mfaResourceId) {
      throw new MfaRefusal(404, "201115007", "Resource not found");
    }
    throw new MfaRefusal(404, "201115009", "User not found");
  });

  return routes;
}
