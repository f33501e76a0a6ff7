import { redeemGrantLink } from "@/lib/api/mfa/grants";
import { handlePublic } from "@/lib/server/core/http/handle";
import { redeemLink } from "@/lib/server/mfa/grant-links";

export const POST = handlePublic(redeemGrantLink, (context, { body }) => redeemLink(context, body));
