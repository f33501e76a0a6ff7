import { Hono } from "hono";
import { z } from "zod";
import { guard, type Guarded } from "@/simulator/access/guard";
import { flag, readBody, readQuery, wholeNumber } from "@/simulator/http/input";
import { Refusal } from "@/simulator/http/refusal";
import type { State } from "@/simulator/state";
import { childrenOf, descendantsOf, isProvider } from "./tree";

const accountTypes = { provider: 1, subscriber: 2 };

const childrenQuery = z.strictObject({
  limit: wholeNumber.pipe(z.int().min(1).max(100)).default(25),
  offset: wholeNumber.default(0),
  includeDelegatedAccounts: flag,
});

const audienceRequest = z.strictObject({ accountId: z.string().min(1) });

export function platformRoutes(state: State): Hono<Guarded> {
  const routes = new Hono<Guarded>();
  const reader = guard(state, { isWrite: () => false });

  routes.get("/accounts/v2/accounts/:account/children", reader, ({ req, var: { tenant } }) => {
    if (!isProvider(state, tenant)) throw new Refusal(403, "The account is no service provider.");
    const { limit, offset, includeDelegatedAccounts } = readQuery(req, childrenQuery);
    const children = childrenOf(state, tenant).filter(
      ({ delegated }) => includeDelegatedAccounts || !delegated,
    );
    const { ignoreCursor, largestPage } = state.quirks;
    const start = ignoreCursor ? 0 : offset;
    return Response.json({
      items: children.slice(start, start + Math.min(limit, largestPage ?? limit)).map((child) => ({
        accountId: child.tenant.account.accountId,
        name: child.tenant.account.name,
        type: child.isProvider ? accountTypes.provider : accountTypes.subscriber,
      })),
      pageControls: { limit, offset, totalItems: children.length },
    });
  });

  routes.post("/authorization/v1/audiences", reader, async ({ req, var: { tenant } }) => {
    const { accountId } = await readBody(req, audienceRequest);
    const managed = descendantsOf(state, tenant).find(
      (descendant) => descendant.tenant.account.accountId === accountId,
    );
    if (!managed) throw new Refusal(403, "The caller does not manage this account.");
    return Response.json({ audience: managed.audience });
  });

  return routes;
}
