import { Hono, type HonoRequest } from "hono";
import { z } from "zod";
import { checked, mediaTypes, noParameters, readQuery } from "@/simulator/http/input";
import { Refusal } from "@/simulator/http/refusal";
import { credentialHolders, findAudience } from "@/simulator/provider/tree";
import type { State } from "@/simulator/state";
import type { SimulatedAccount } from "@/simulator/world/accounts";
import { keyHeaders } from "./guard";

const tokenForm = z.strictObject({
  grant_type: z.literal("client_credentials"),
  scope: z.literal("api-access"),
  audience: z.string().optional(),
});

interface Claim {
  account: SimulatedAccount;
  accessId: string;
  password: string;
}

/** Who the Basic credentials say is calling. The password is not checked here. */
export function basicClaim(state: State, request: HonoRequest): Claim | undefined {
  const encoded = /^Basic (\S+)$/.exec(request.header("Authorization") ?? "")?.[1] ?? "";
  const [accessId = "", ...password] = Buffer.from(encoded, "base64").toString().split(":");
  const account = credentialHolders(state)
    .map((tenant) => tenant.account)
    .find((known) => known.accessId === accessId || known.readOnlyAccessId === accessId);
  return account && { account, accessId, password: password.join(":") };
}

export function tokenRoute(state: State): Hono {
  const routes = new Hono();

  routes.post("/", async ({ req }) => {
    readQuery(req, noParameters);
    if (!mediaTypes(req.header("Content-Type")).includes("application/x-www-form-urlencoded")) {
      throw new Refusal(415, "Content-Type must be application/x-www-form-urlencoded.");
    }
    if (Object.values(keyHeaders).some((name) => req.header(name) !== undefined)) {
      throw new Refusal(400, "The token call takes no API key.");
    }
    const form = Object.fromEntries(new URLSearchParams(await req.text()));
    const { audience } = checked(tokenForm, form, "form");

    const claim = basicClaim(state, req);
    if (!claim || claim.password !== claim.account.accessPassword) {
      throw new Refusal(400, "The access ID or its password is wrong.");
    }
    const { accessId } = claim;
    const account = audience === undefined ? claim.account : findAudience(state, audience)?.account;
    if (account?.accessId !== claim.account.accessId) {
      throw new Refusal(400, "The audience is not one of this access ID.");
    }
    const readOnly = accessId === account.readOnlyAccessId;
    const seconds = state.quirks.tokenSeconds ?? 3600;
    return Response.json({
      access_token: state.tokens.issue(
        { accountId: account.accountId, accessId, readOnly },
        seconds,
      ),
      token_type: "Bearer",
      expires_in: seconds,
      scope: "api-access",
    });
  });

  return routes;
}
