import { issueLink, revokeLink } from "@/lib/api/people/people";
import { handle } from "@/lib/server/core/http/handle";
import { renewLink, withdrawLink } from "@/lib/server/people/people";

export const POST = handle(issueLink, (context, { params }) => renewLink(context, params.id));

export const DELETE = handle(revokeLink, (context, { params }) => withdrawLink(context, params.id));
