import { redeemPasswordLink } from "@/lib/api/people/invitations";
import { handlePublic } from "@/lib/server/core/http/handle";
import { redeemLink } from "@/lib/server/people/links";

export const POST = handlePublic(redeemPasswordLink, (context, { body }) =>
  redeemLink(context, body),
);
