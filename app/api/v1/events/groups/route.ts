import { eventGroups } from "@/lib/api/events";
import { handle } from "@/lib/server/core/http/handle";
import { groupsOf } from "@/lib/server/core/lists/summaries";
import { servedEvents } from "@/lib/server/events/list";

export const GET = handle(eventGroups, (context, { query }) =>
  groupsOf(context, servedEvents, query),
);
