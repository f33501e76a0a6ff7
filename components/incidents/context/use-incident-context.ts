import { getIncidentContext } from "@/lib/api/investigation";
import { useApiQuery } from "@/lib/client/use-api-query";
import { useDebounced } from "@/lib/client/use-debounced";
import type { IncidentContext } from "@/lib/model/incident-context";
import type { RecordKey } from "@/lib/model/list";
import { operationList } from "@/lib/model/operation-list";
import { SECOND } from "@/lib/model/time";

/** Longer than the gap between the steps of a held `j`. */
const RESTS_AFTER = 250;

export interface ContextReading {
  context: IncidentContext | undefined;
  error: Error | null;
  readAgain: () => unknown;
}

/**
 * Asked for once the incident has stayed open. Its lists change too often for it to follow them all,
 * so it follows what is done in Parapet, and is otherwise read twice a minute.
 */
export function useIncidentContext({ account, id }: RecordKey, atOnce = false): ContextReading {
  const hasRested = useDebounced(true, RESTS_AFTER, atOnce);
  const { data, error, refetch } = useApiQuery(
    getIncidentContext,
    { params: { account, id } },
    { enabled: hasRested, follows: operationList.name, refetchInterval: 30 * SECOND },
  );
  return { context: data, error, readAgain: refetch };
}
