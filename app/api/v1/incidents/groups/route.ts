import { getIncidentGroups } from "@/lib/api/incidents";
import { handle } from "@/lib/server/core/http/handle";
import { servedIncidents } from "@/lib/server/incidents/list";
import { groupsOf } from "@/lib/server/core/lists/summaries";

export const GET = handle(getIncidentGroups, (context, { query }) =>
  groupsOf(context, servedIncidents, query),
);
