import { getIncidentContext } from "@/lib/api/investigation";
import { useApiQuery } from "@/lib/client/use-api-query";
import { useDebounced } from "@/lib/client/use-debounced";
import { useRefetchOnRevision } from "@/lib/client/use-refetch-on-revision";
import type { IncidentDetail } from "@/lib/model/incidents/incident";
import type { IncidentContext } from "@/lib/model/investigation/incident-context";
import { operationList } from "@/lib/model/operations/operation-list";
import { SECOND } from "@/lib/model/time/time";

/** Longer than the key repeat interval, so holding `j` makes no requests. */
const RESTS_AFTER = 250;

export interface ContextReading {
  context: IncidentContext | undefined;
  error: Error | null;
  readAgain: () => unknown;
}

/**
 * Asked for once the incident has stayed open. Its lists change too often for it to follow them all,
 * so it follows what is done in Parapet and its devices' isolation, and is otherwise read twice a minute.
 */
export function useIncidentContext(
  { account, id, entities }: IncidentDetail,
  atOnce = false,
): ContextReading {
  const hasRested = useDebounced(true, RESTS_AFTER, atOnce);
  const query = useApiQuery(
    getIncidentContext,
    { params: { account, id } },
    { enabled: hasRested, follows: operationList.name, refetchInterval: 30 * SECOND },
  );
  useRefetchOnRevision(entities.map(({ device }) => device?.isolation).join(), query, hasRested);
  return { context: query.data, error: query.error, readAgain: query.refetch };
}
