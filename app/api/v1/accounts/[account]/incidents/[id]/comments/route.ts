import { addComment } from "@/lib/api/incidents";
import { handle } from "@/lib/server/core/http/handle";
import { changeIncident } from "@/lib/server/incidents/triage";

export const POST = handle(addComment, (context, { params, body, idempotencyKey }) =>
  changeIncident(context, params, { comment: body.text }, idempotencyKey),
);
