import { getMe } from "@/lib/api/people/me";
import { describePerson } from "@/lib/server/auth/people";
import { handle } from "@/lib/server/core/http/handle";

export const GET = handle(getMe, (context) => describePerson(context, context.actor));
