import { getNeeds } from "@/lib/api/overview";
import { handle } from "@/lib/server/core/http/handle";
import { needsOf } from "@/lib/server/overview/needs";

export const GET = handle(getNeeds, (context, { query }) => needsOf(context, query.account));
