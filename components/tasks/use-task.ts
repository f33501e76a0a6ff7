import { hashKey, type UseQueryResult } from "@tanstack/react-query";
import { getTask } from "@/lib/api/tasks";
import { useApiQuery } from "@/lib/client/use-api-query";
import { useDebounced } from "@/lib/client/use-debounced";
import { taskType, type TaskDetail, type TaskKey } from "@/lib/model/tasks/task";
import { SECOND } from "@/lib/model/time/time";

/** Longer than the key repeat interval, so holding `j` makes no requests. */
const settlingTime = 250;

/** Only for these does the upstream give details and jobs. */
export function isKnownType(type: string): boolean {
  return taskType.safeParse(type).success;
}

/** Each read costs the upstream two calls, so a task is read once, after it has stayed open. */
export function useTask({ account, type, id }: TaskKey): UseQueryResult<TaskDetail> {
  const key = hashKey([account, type, id]);
  const isSettled = useDebounced<string | null>(key, settlingTime, null) === key;
  return useApiQuery(
    getTask,
    { params: { account, type, id } },
    {
      enabled: isSettled && isKnownType(type),
      refetchInterval: false,
      // Going from the panel to the full page and on to a job reuses one read.
      staleTime: 15 * SECOND,
    },
  );
}
