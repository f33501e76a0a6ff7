import { changeSecurity, getSecurity } from "@/lib/api/team";
import { handle } from "@/lib/server/http/handle";
import { describeSecurity, setSecurity } from "@/lib/server/people/security";

export const GET = handle(getSecurity, describeSecurity);

export const PATCH = handle(changeSecurity, (context, { body }) => setSecurity(context, body));
