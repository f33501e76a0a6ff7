import { getSync } from "@/lib/api/sync";
import { SECOND } from "@/lib/model/time/time";
import { useApiQuery } from "./use-api-query";

/** When the upstream was last read for a list. That moves on even when its rows do not change. */
export function useAsOf(
  list: string,
  account: string | undefined,
  listAsOf: string | null,
): string | null {
  const { data } = useApiQuery(
    getSync,
    { query: { resource: list, account } },
    { refetchInterval: 3 * SECOND },
  );
  const [oldest] = (data?.items ?? []).flatMap(({ asOf }) => asOf ?? []).sort();
  return oldest !== undefined && oldest > (listAsOf ?? "") ? oldest : listAsOf;
}
