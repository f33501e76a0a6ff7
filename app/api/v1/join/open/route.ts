import { openPasswordLink } from "@/lib/api/joining";
import { handlePublic } from "@/lib/server/http/handle";
import { openLink } from "@/lib/server/people/links";

export const POST = handlePublic(openPasswordLink, (context, { body }) =>
  openLink(context, body.token),
);
