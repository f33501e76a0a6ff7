import { getIncidentContext } from "@/lib/api/investigation";
import { handle } from "@/lib/server/core/http/handle";
import { contextOfIncident } from "@/lib/server/investigation/incident-context";

export const GET = handle(getIncidentContext, (context, { params }) =>
  contextOfIncident(context, params),
);
