import { Hono } from "hono";
import { z } from "zod";
import { guard, type Guarded } from "@/simulator/access/guard";
import { flag, readBody, readQuery } from "@/simulator/http/input";
import { Refusal } from "@/simulator/http/refusal";
import { merged } from "@/simulator/incidents/list/collection";
import { listPage } from "@/simulator/incidents/list/page";
import { listParameters } from "@/simulator/incidents/list/parameters";
import { descendantsOf } from "@/simulator/provider/tree";
import type { State } from "@/simulator/state";
import { actionRoutes } from "./action-routes";
import { addComment, findIncident, setStatus } from "./changes";
import { dialects } from "./dialects";
import { answer, incidentDetail, incidentFields, listedIncident, patchedIncident } from "./wire";

const includes = z.strictObject({ includeActions: flag, includeComments: flag });
const listQuery = listParameters(incidentFields).extend({ ...includes.shape, tenants: flag });
const commentRequest = z.strictObject({ comment: z.string().min(1) });
const statusRequest = commentRequest.partial().extend({ status: z.string() });

export function incidentRoutes(state: State): Hono<Guarded> {
  const routes = new Hono<Guarded>();
  routes.use(guard(state));
  routes.use(async ({ req, var: { tenant } }, next) => {
    const providerWrites = tenant === state.provider.tenant && req.method !== "GET";
    if (state.quirks.noIncidentLicence || providerWrites) {
      throw new Refusal(403, "The account has no licence for incident response.");
    }
    await next();
  });

  routes.get("/incidents", ({ req, var: { tenant } }) => {
    const query = readQuery(req, listQuery);
    const managed = query.tenants ? descendantsOf(state, tenant) : [];
    const others = managed.map((descendant) => descendant.tenant.incidents);
    const page = listPage(query, state.quirks, {
      name: "incidents",
      rows: others.length > 0 ? merged([tenant.incidents, ...others]) : tenant.incidents,
      present: (incident) => listedIncident(incident, query),
    });
    return answer(state.quirks, page);
  });

  routes.get("/incidents/:id", ({ req, var: { tenant } }) => {
    const query = readQuery(req, includes);
    return answer(state.quirks, incidentDetail(findIncident(tenant, req.param("id")), query));
  });

  routes.patch("/incidents/:id", async ({ req, var: { tenant, accessId } }) => {
    const change = await readBody(req, statusRequest);
    const statuses = ["new", dialects[tenant.account.dialect].viewed, "closed"];
    if (!statuses.includes(change.status)) {
      throw new Refusal(400, `status must be one of ${statuses.join(", ")}.`);
    }
    const incident = findIncident(tenant, req.param("id"));
    setStatus(state, tenant, incident, { ...change, user: accessId });
    return answer(state.quirks, patchedIncident(incident));
  });

  routes.post("/incidents/:id/comments", async ({ req, var: { tenant, accessId } }) => {
    if (tenant.account.dialect !== "watchguard" || state.quirks.noCommentRoute) {
      throw new Refusal(404, "No such call.");
    }
    const { comment } = await readBody(req, commentRequest);
    const incident = findIncident(tenant, req.param("id"));
    const added = addComment(state, tenant, incident, { user: accessId, comment });
    return answer(state.quirks, added, 201);
  });

  routes.route("/", actionRoutes(state));
  return routes;
}
