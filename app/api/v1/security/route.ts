import { changeSecurity, getSecurity } from "@/lib/api/people/people";
import { handle } from "@/lib/server/core/http/handle";
import { describeSecurity, setSecurity } from "@/lib/server/people/security";

export const GET = handle(getSecurity, describeSecurity);

export const PATCH = handle(changeSecurity, (context, { body }) => setSecurity(context, body));
