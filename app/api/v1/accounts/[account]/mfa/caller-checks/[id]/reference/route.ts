import { giveReference } from "@/lib/api/mfa";
import { handle } from "@/lib/server/http/handle";
import { checkReference } from "@/lib/server/mfa/caller-check";

export const POST = handle(giveReference, (context, { params, body }) =>
  checkReference(context, params, body.reference),
);
