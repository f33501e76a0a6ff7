import { addCaseIncidents } from "@/lib/api/cases/cases";
import { addIncidents } from "@/lib/server/cases/membership";
import { handle } from "@/lib/server/core/http/handle";

export const POST = handle(addCaseIncidents, (context, { params, body }) =>
  addIncidents(context, params, body.incidents),
);
