import { getIncidentHistogram } from "@/lib/api/incidents";
import { handle } from "@/lib/server/core/http/handle";
import { servedIncidents } from "@/lib/server/incidents/list";
import { histogramOf } from "@/lib/server/core/lists/summaries";

export const GET = handle(getIncidentHistogram, (context, { query }) =>
  histogramOf(context, servedIncidents, query),
);
