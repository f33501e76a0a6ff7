import { getIncidentAction } from "@/lib/api/actions";
import { readOneAction } from "@/lib/server/actions/reads";
import { handle } from "@/lib/server/core/http/handle";

export const GET = handle(getIncidentAction, (context, { params }) =>
  readOneAction(context, params, params.actionId),
);
