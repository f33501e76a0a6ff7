import { listOperations } from "@/lib/api/operations";
import { useApiQuery } from "@/lib/client/use-api-query";
import { limits } from "@/lib/model/limits";
import type { Operation } from "@/lib/model/operations/operation";
import { operationList } from "@/lib/model/operations/operation-list";
import { quote } from "@/lib/model/search/tokens";

/** The actions and containments requested in Parapet on an incident or, without one, on the whole account. */
export function useActionOperations(
  account: string,
  incidentId: string | null,
): { operations: Operation[]; error: Error | null } {
  const q = `kind:action,contain target:${quote(incidentId ?? account)}`;
  const { data, error } = useApiQuery(
    listOperations,
    { query: { account, q, limit: limits.pageSize } },
    { follows: operationList.name },
  );
  return { operations: data?.items ?? [], error };
}
