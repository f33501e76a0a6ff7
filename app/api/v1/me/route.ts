import { getMe } from "@/lib/api/people";
import { describePerson } from "@/lib/server/auth/people";
import { handle } from "@/lib/server/http/handle";

export const GET = handle(getMe, (context) => describePerson(context, context.actor));
