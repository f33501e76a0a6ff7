import { listIncidentActions, requestIncidentAction } from "@/lib/api/actions";
import { planOnIncident } from "@/lib/server/actions/plans";
import { readIncidentActions } from "@/lib/server/actions/reads";
import { handle } from "@/lib/server/core/http/handle";
import { requestOnce } from "@/lib/server/core/operations/request";

export const GET = handle(listIncidentActions, (context, { params }) =>
  readIncidentActions(context, params),
);

export const POST = handle(requestIncidentAction, (context, input) =>
  requestOnce(context, input, () => planOnIncident(context, input.params, input.body)),
);
