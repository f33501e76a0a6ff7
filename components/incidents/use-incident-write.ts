import { useQueryClient } from "@tanstack/react-query";
import { getIncident, type addComment, type updateIncident } from "@/lib/api/incidents";
import { useApiMutation, type ApiMutation } from "@/lib/client/use-api-mutation";
import { queryKeyOf } from "@/lib/client/use-api-query";
import type { IncidentDetail } from "@/lib/model/incidents/incident";
import { keyOf, type RecordKey } from "@/lib/model/lists/list";
import { fromMirror } from "./use-incident";

/** A write to an incident, whose response goes straight on screen. */
export function useIncidentWrite<R extends typeof updateIncident | typeof addComment>(
  route: R,
  record: RecordKey,
  purpose: "comment" | "status" | "assignee",
): ApiMutation<R> {
  const client = useQueryClient();
  return useApiMutation(route, {
    subject: `incident ${keyOf(record)}`,
    purpose,
    onResponse: async (incident) => {
      const queryKey = queryKeyOf(getIncident, fromMirror(incident));
      await client.cancelQueries({ queryKey });
      client.setQueryData<IncidentDetail>(queryKey, incident);
    },
  });
}
