import { Hono, type HonoRequest } from "hono";
import { z } from "zod";
import type { Guarded } from "@/simulator/access/guard";
import { noParameters, readBody, readQuery } from "@/simulator/http/input";
import { Refusal } from "@/simulator/http/refusal";
import { Collection } from "@/simulator/incidents/list/collection";
import { listPage } from "@/simulator/incidents/list/page";
import { listParameters } from "@/simulator/incidents/list/parameters";
import type { State } from "@/simulator/state";
import { actionRequest, requestedFields } from "./action-request";
import { performLater, recordAction } from "./actions";
import { addComment, findIncident } from "./changes";
import type { Action, Incident } from "./records";
import { actionFields, answer } from "./wire";

const listQuery = listParameters(actionFields);
const commentedRequest = actionRequest.extend({ comment: z.string().min(1).optional() });

export function actionRoutes(state: State): Hono<Guarded> {
  const routes = new Hono<Guarded>();

  function list(request: HonoRequest, rows: Collection<Action>): Response {
    const page = listPage(readQuery(request, listQuery), state.quirks, {
      name: "actions",
      rows,
      present: (action) => action.members,
    });
    return answer(state.quirks, page);
  }

  function start(
    { tenant, accessId }: Guarded["Variables"],
    incident: Incident | undefined,
    { comment, ...request }: z.infer<typeof commentedRequest>,
  ): Response {
    const members = { ...requestedFields(tenant, incident, request), initiatedBy: accessId };
    const action = recordAction(state, tenant, incident, members);
    if (incident && comment !== undefined) {
      const about = { context: "action", command: request.command, actionId: action.id };
      addComment(state, tenant, incident, { user: accessId, comment, ...about });
    }
    performLater(state, tenant, action);
    return answer(state.quirks, action.members, 201);
  }

  routes.get("/actions", ({ req, var: { tenant } }) => list(req, tenant.actions));

  routes.post("/actions", async ({ req, var: caller }) =>
    start(caller, undefined, await readBody(req, actionRequest)),
  );

  routes.get("/incidents/:id/actions", ({ req, var: { tenant } }) =>
    list(req, new Collection(findIncident(tenant, req.param("id")).actions)),
  );

  routes.post("/incidents/:id/actions", async ({ req, var: caller }) => {
    const request = await readBody(req, commentedRequest);
    return start(caller, findIncident(caller.tenant, req.param("id")), request);
  });

  routes.get("/incidents/:id/actions/:action", ({ req, var: { tenant } }) => {
    readQuery(req, noParameters);
    const { actions } = findIncident(tenant, req.param("id"));
    const action = actions.find(({ id }) => id === req.param("action"));
    if (!action) throw new Refusal(404, "No such action.");
    return answer(state.quirks, action.members);
  });

  return routes;
}
