import { removeCaseIncident } from "@/lib/api/cases/cases";
import { takeOutIncident } from "@/lib/server/cases/membership";
import { handle } from "@/lib/server/core/http/handle";

export const DELETE = handle(removeCaseIncident, (context, { params }) =>
  takeOutIncident(context, params, params.incidentId),
);
