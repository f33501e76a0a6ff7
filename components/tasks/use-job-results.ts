import {
  useInfiniteQuery,
  type InfiniteData,
  type UseInfiniteQueryResult,
} from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import type { ResponseOf } from "@/lib/api/route";
import { listJobResults } from "@/lib/api/tasks";
import { call } from "@/lib/client/call";
import { queryKeyOf } from "@/lib/client/use-api-query";
import type { JobKey } from "@/lib/model/tasks/task";
import { isRunning } from "./job-counts";
import { detectionsIn, type JobProgressReading } from "./job-reading";

type Pages = InfiniteData<ResponseOf<typeof listJobResults>>;

/** Read again when the devices count more detections, and once more when the job ends. */
export function useJobResults(
  job: JobKey,
  reading: JobProgressReading | undefined,
  failed: boolean,
): UseInfiniteQueryResult<Pages> {
  const results = useInfiniteQuery({
    queryKey: queryKeyOf(listJobResults, { params: job, query: { failed } }),
    queryFn: ({ pageParam: cursor, signal }) =>
      call(listJobResults, { params: job, query: { cursor, failed } }, signal),
    initialPageParam: "",
    getNextPageParam: ({ nextCursor }) => nextCursor,
    refetchInterval: false,
    gcTime: 0,
  });

  const { isFetching, refetch, hasNextPage, isError, fetchNextPage, data } = results;
  // The upstream cannot filter, so the few that failed may lie on any page.
  useEffect(() => {
    if (failed && hasNextPage && !isFetching && !isError) void fetchNextPage();
  }, [failed, hasNextPage, isFetching, isError, fetchNextPage, data]);

  const progress = reading && `${detectionsIn(reading)} ${isRunning(reading.counts)}`;
  const followed = useRef(progress);
  useEffect(() => {
    followed.current ??= progress;
    if (isFetching || followed.current === progress) return;
    followed.current = progress;
    void refetch();
  }, [isFetching, progress, refetch]);

  return results;
}
