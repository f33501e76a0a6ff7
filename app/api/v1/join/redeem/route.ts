import { redeemPasswordLink } from "@/lib/api/joining";
import { handlePublic } from "@/lib/server/http/handle";
import { redeemLink } from "@/lib/server/people/links";

export const POST = handlePublic(redeemPasswordLink, (context, { body }) =>
  redeemLink(context, body),
);
