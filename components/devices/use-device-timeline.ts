import {
  keepPreviousData,
  useInfiniteQuery,
  type InfiniteData,
  type UseInfiniteQueryResult,
} from "@tanstack/react-query";
import { getDeviceTimeline } from "@/lib/api/investigation";
import { call } from "@/lib/client/call";
import { useRevision } from "@/lib/client/revisions";
import { useRefetchOnRevision } from "@/lib/client/use-refetch-on-revision";
import { eventList } from "@/lib/model/events/event-list";
import { incidentList } from "@/lib/model/incidents/incident-list";
import type { DeviceTimeline, TimelineKind } from "@/lib/model/investigation/device-timeline";
import type { RecordKey } from "@/lib/model/lists/list";
import { operationList } from "@/lib/model/operations/operation-list";

const PAGE_SIZE = 20;

/** The pages that have been asked for. They are read again when any list that they draw on changes. */
export function useDeviceTimeline(
  { account, id }: RecordKey,
  kind: TimelineKind | undefined,
): UseInfiniteQueryResult<InfiniteData<DeviceTimeline>> {
  const params = { account, id };
  const timeline = useInfiniteQuery({
    queryKey: [getDeviceTimeline.path, params, kind],
    queryFn: ({ pageParam: cursor, signal }) =>
      call(getDeviceTimeline, { params, query: { kind, cursor, limit: PAGE_SIZE } }, signal),
    initialPageParam: "",
    getNextPageParam: ({ nextCursor }) => nextCursor,
    placeholderData: keepPreviousData,
  });

  const revisions = [
    useRevision(incidentList.name),
    useRevision(eventList.name),
    useRevision(operationList.name),
  ].join();
  useRefetchOnRevision(revisions, timeline);
  return timeline;
}
