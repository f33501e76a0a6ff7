import { getIncident, updateIncident } from "@/lib/api/incidents";
import { handle } from "@/lib/server/core/http/handle";
import { liveIncident, mirroredIncident } from "@/lib/server/incidents/detail";
import { changeIncident } from "@/lib/server/incidents/triage";

export const GET = handle(getIncident, (context, { params, query }) =>
  query.live ? liveIncident(context, params) : mirroredIncident(context, params),
);

export const PATCH = handle(updateIncident, (context, { params, body, idempotencyKey }) =>
  changeIncident(context, params, body, idempotencyKey),
);
