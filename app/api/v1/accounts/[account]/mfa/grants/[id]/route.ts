import { cancelGrant, getGrant } from "@/lib/api/mfa/grants";
import { handle } from "@/lib/server/core/http/handle";
import { abandonGrant, grantWithCode } from "@/lib/server/mfa/grants";

export const GET = handle(getGrant, (context, { params }) => grantWithCode(context, params));

export const DELETE = handle(cancelGrant, (context, { params }) => abandonGrant(context, params));
