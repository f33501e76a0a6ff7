import { openPasswordLink } from "@/lib/api/people/invitations";
import { handlePublic } from "@/lib/server/core/http/handle";
import { openLink } from "@/lib/server/people/links";

export const POST = handlePublic(openPasswordLink, (context, { body }) =>
  openLink(context, body.token),
);
