import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { createContext, use } from "react";
import type { ResponseOf } from "@/lib/api/route";
import { listJobDevices } from "@/lib/api/tasks";
import { call } from "@/lib/client/call";
import { isTransient } from "@/lib/client/request";
import { queryKeyOf } from "@/lib/client/use-api-query";
import { limits } from "@/lib/model/limits";
import type { JobKey } from "@/lib/model/tasks/task";
import { isRunning, pauseAfter } from "./job-counts";

export type JobProgressReading = ResponseOf<typeof listJobDevices>;

export function detectionsIn({ items }: JobProgressReading): number {
  return items.reduce((sum, { detections }) => sum + (detections ?? 0), 0);
}

/** The server reads the whole job for any page of it, so the largest pages cost the least. */
async function readWhole(params: JobKey, signal: AbortSignal): Promise<JobProgressReading> {
  const read = (cursor?: string): Promise<JobProgressReading> =>
    call(listJobDevices, { params, query: { limit: limits.operationTargets, cursor } }, signal);
  let whole = await read();
  while (whole.nextCursor !== null) {
    const next = await read(whole.nextCursor);
    whole = { ...next, items: [...whole.items, ...next.items] };
  }
  return whole;
}

/** Follows a job until it ends. A hidden tab reads nothing, and catches up when it is shown. */
export function useJobReading(job: JobKey): UseQueryResult<JobProgressReading> {
  return useQuery({
    queryKey: queryKeyOf(listJobDevices, { params: job }),
    queryFn: ({ signal }) => readWhole(job, signal),
    // Each opening starts at the shortest pause.
    gcTime: 0,
    refetchInterval: ({ state: { data, error, dataUpdateCount, errorUpdateCount } }) =>
      (data ? isRunning(data.counts) : isTransient(error)) &&
      pauseAfter(dataUpdateCount + errorUpdateCount),
    refetchOnWindowFocus: ({ state: { data } }) => data !== undefined && isRunning(data.counts),
  });
}

interface JobReading {
  job: JobKey;
  reading: UseQueryResult<JobProgressReading>;
}

export const JobContext = createContext<JobReading | null>(null);

export function useJob(): JobReading {
  const context = use(JobContext);
  if (!context) throw new Error("useJob works only inside a job's page.");
  return context;
}
