import { getIncidentHistogram } from "@/lib/api/incidents";
import { handle } from "@/lib/server/core/http/handle";
import { histogramOf } from "@/lib/server/core/lists/summaries";
import { servedIncidents } from "@/lib/server/incidents/list";

export const GET = handle(getIncidentHistogram, (context, { query }) =>
  histogramOf(context, servedIncidents, query),
);
