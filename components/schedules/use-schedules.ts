import type { UseQueryResult } from "@tanstack/react-query";
import type { ResponseOf } from "@/lib/api/route";
import { listSchedules } from "@/lib/api/schedules";
import { useAccount } from "@/lib/client/use-account";
import { useApiQuery } from "@/lib/client/use-api-query";
import { operationList } from "@/lib/model/operations/operation-list";
import { SECOND } from "@/lib/model/time/time";

export function useSchedules(): UseQueryResult<ResponseOf<typeof listSchedules>> {
  return useApiQuery(
    listSchedules,
    { query: { account: useAccount() } },
    // A run gets its tasks as its operation goes on, but a missed one changes no operation.
    { follows: operationList.name, refetchInterval: 10 * SECOND },
  );
}
