import { queryOptions, useQuery } from "@tanstack/react-query";
import { getRevisions } from "@/lib/api/sync";
import { SECOND } from "@/lib/model/time/time";
import { call } from "./call";

export const revisionsQuery = queryOptions({
  queryKey: ["revisions"],
  queryFn: () => call(getRevisions, {}, AbortSignal.timeout(10 * SECOND)),
});

/**
 * Starts from the revisions that came with the page. Without them, the first poll would look like
 * a change, and every list would be read twice.
 */
export function useFirstRevisions(initialData: Record<string, number>): void {
  useQuery({ ...revisionsQuery, initialData, enabled: false, notifyOnChangeProps: [] });
}

/**
 * The tab's single poll for changes. Returns its error, which explains why the page is not
 * updating.
 */
export function useRevisionPoll(): Error | null {
  return useQuery({ ...revisionsQuery, refetchInterval: 2 * SECOND, refetchOnWindowFocus: true })
    .error;
}

/** A list's revision, as the poll last found it. */
export function useRevision(list: string | undefined): number | undefined {
  return useQuery({
    ...revisionsQuery,
    enabled: false,
    select: (revisions) => (list === undefined ? undefined : revisions[list]),
  }).data;
}
