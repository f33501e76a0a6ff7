import { openGrantLink } from "@/lib/api/mfa/grants";
import { handlePublic } from "@/lib/server/core/http/handle";
import { openLink } from "@/lib/server/mfa/grant-links";

export const POST = handlePublic(openGrantLink, (context, { body }) =>
  openLink(context, body.token),
);
