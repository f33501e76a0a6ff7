import { getIncidentGroups } from "@/lib/api/incidents";
import { handle } from "@/lib/server/core/http/handle";
import { groupsOf } from "@/lib/server/core/lists/summaries";
import { servedIncidents } from "@/lib/server/incidents/list";

export const GET = handle(getIncidentGroups, (context, { query }) =>
  groupsOf(context, servedIncidents, query),
);
