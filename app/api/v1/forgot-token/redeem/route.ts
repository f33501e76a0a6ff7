import { redeemGrantLink } from "@/lib/api/grants";
import { handlePublic } from "@/lib/server/http/handle";
import { redeemLink } from "@/lib/server/mfa/grant-links";

export const POST = handlePublic(redeemGrantLink, (context, { body }) => redeemLink(context, body));
