import { giveReference } from "@/lib/api/mfa/mfa";
import { handle } from "@/lib/server/core/http/handle";
import { checkReference } from "@/lib/server/mfa/caller-check";

export const POST = handle(giveReference, (context, { params, body }) =>
  checkReference(context, params, body.reference),
);
