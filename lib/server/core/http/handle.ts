import type { NextRequest } from "next/server";
import { z } from "zod";
import type { ListRoute } from "@/lib/api/list-route";
import { onlyReads, type ResponseOf, type Input, type Route } from "@/lib/api/route";
import { personActor } from "@/lib/model/people/actor";
import { can, type Permission } from "@/lib/model/people/people";
import { parseInput, problem } from "@/lib/model/problem";
import { reachableAccounts } from "@/lib/server/core/accounts/accounts";
import { audited, type AuditNote, type AuditSubject } from "@/lib/server/core/audit/audited";
import type { Context, PublicContext } from "@/lib/server/core/context";
import { serveList } from "@/lib/server/core/lists/serve-list";
import type { ServedList } from "@/lib/server/core/lists/served-list";
import type { Services } from "@/lib/server/core/services";
import { admit } from "@/lib/server/core/sessions/rate-limit";
import { authenticate, type Caller } from "./authenticate";
import { callerAddress } from "./caller-address";
import { checkOrigin } from "./origin";
import { readJson, readUpload } from "./read-body";
import { respond } from "./respond";

type Params = Record<string, string>;

/** What a route file exports. `route` lets a test compare the file's path with its declaration. */
export type RouteHandler = ((
  request: NextRequest,
  segment: { params: Promise<Params | undefined> },
) => Promise<Response>) & { route: Route };

type UseCase<R extends Route, C> = (
  context: C,
  input: Input<R>,
) => Promise<ResponseOf<R> | Response>;

const keyHeader = z.string().max(255, "is longer than 255 characters");

async function readInput<R extends Route>(
  route: R,
  request: NextRequest,
  params: Params,
): Promise<Input<R>> {
  const given = [...request.nextUrl.searchParams].filter(([, value]) => value !== "");
  const query = route.query && parseInput(route.query, Object.fromEntries(given), "query");
  const read = route.upload ? readUpload : readJson;
  const body = route.body && parseInput(route.body, await read(request, route.maxBytes), "body");
  const header = route.idempotent && request.headers.get("idempotency-key");
  const idempotencyKey = header ? parseInput(keyHeader, header, "Idempotency-Key") : undefined;
  // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- just parsed with R's schemas
  return { params, query, body, idempotencyKey } as Input<R>;
}

function toResponse(route: Route, response: unknown): Response {
  if (response instanceof Response) return response;
  // Parsing drops any field that the declaration does not name, so none can leak.
  return Response.json(route.response.parse(response), { status: route.status ?? 200 });
}

/** A write is audited whatever comes of it, a refusal included. */
function withAudit(
  services: Services,
  event: AuditSubject["event"] | undefined,
  subject: Omit<AuditSubject, "event">,
  work: (note: AuditNote) => Promise<Response>,
): Promise<Response> {
  return event ? audited(services, { ...subject, event }, work) : work(() => Promise.resolve());
}

/** Why the caller may not use this route at all, or null. */
function refusalOf(
  route: Route & { permission: Permission | "signedIn" },
  { actor, token }: Caller,
): string | null {
  const { permission } = route;
  if (permission !== "signedIn" && !can(actor, permission)) {
    return token && token.accounts !== "all" && can({ ...actor, scope: "all" }, permission)
      ? `This needs the permission ${permission}, which an API token that is limited to accounts never has.`
      : `This needs the permission ${permission}, which you do not have.`;
  }
  if (token && route.browserOnly)
    return "An API token cannot do this. Sign in, and do it in Settings.";
  return token?.readOnly && !onlyReads(route) ? "This API token is read-only." : null;
}

/**
 * Authenticates, checks origin, permission and account, validates, audits, and turns errors into
 * problems.
 */
export function handle<R extends Route & { permission: Permission | "signedIn" }>(
  route: R,
  useCase: UseCase<R, Context>,
): RouteHandler {
  const handler = (request: NextRequest, segment: Parameters<RouteHandler>[1]): Promise<Response> =>
    respond(async (services) => {
      const caller = await authenticate(services, request);
      const { actor, via, session, token } = caller;
      const params = (await segment.params) ?? {};
      const { account, id: target } = params;
      const subject = {
        actor: personActor(actor.email),
        via,
        token: token && { id: token.id, name: token.name },
        address: callerAddress(request.headers),
        account,
        target,
      };
      const refusal = refusalOf(route, caller);
      // A read is recorded only if it is refused.
      const refusedRead = refusal !== null &&
        !route.audit && { ...subject, target: request.nextUrl.pathname };
      const audit = refusedRead ? "access.refused" : route.audit;
      return withAudit(services, audit, refusedRead || subject, async (note) => {
        if (via === "browser" && route.method !== "GET")
          checkOrigin(services.settings, request.headers);
        if (refusal !== null) throw problem(403, refusal);
        if (account !== undefined) await reachableAccounts(services.db, actor.scope, account);
        const input = await readInput(route, request, params);
        const signal = route.audit ? undefined : request.signal;
        const context = {
          ...services,
          actor,
          session,
          token,
          address: subject.address,
          note,
          signal,
        };
        return toResponse(route, await useCase(context, input));
      });
    });
  return Object.assign(handler, { route });
}

export function handleList<Item>(route: ListRoute<Item>, served: ServedList<Item>): RouteHandler {
  return handle(route, (context, { query }) => serveList(context, served, query));
}

const refusedLinks = { max: 20, minutes: 15, of: "refused links from one address" };

/** For a route that carries its own proof, such as the token of a one-time link. */
export function handlePublic<R extends Route & { permission: "public" }>(
  route: R,
  useCase: UseCase<R, PublicContext>,
): RouteHandler {
  const handler = (request: NextRequest, segment: Parameters<RouteHandler>[1]): Promise<Response> =>
    respond(async (services) => {
      const input = await readInput(route, request, (await segment.params) ?? {});
      const subject = {
        actor: personActor("unknown"),
        via: "browser",
        address: callerAddress(request.headers),
      } as const;
      // Checked before the audit, so that a stranger cannot fill a log that is never pruned.
      const { refund } = await admit(services, refusedLinks, "public", subject.address);
      return withAudit(services, route.audit, subject, async (note) => {
        const response = await useCase({ ...services, note }, input);
        await refund();
        return toResponse(route, response);
      });
    });
  return Object.assign(handler, { route });
}
