import { getHappenedSince } from "@/lib/api/overview";
import { handle } from "@/lib/server/core/http/handle";
import { whatHappened } from "@/lib/server/overview/since";

export const GET = handle(getHappenedSince, (context, { query }) => whatHappened(context, query));
