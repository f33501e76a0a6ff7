import { useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { getIncident } from "@/lib/api/incidents";
import type { Arguments } from "@/lib/api/route";
import { call } from "@/lib/client/call";
import { statusOf } from "@/lib/client/request";
import { queryKeyOf, useApiQuery } from "@/lib/client/use-api-query";
import { useDebounced } from "@/lib/client/use-debounced";
import { actionList } from "@/lib/model/action-list";
import { keyOf } from "@/lib/model/held-list";
import type { IncidentDetail } from "@/lib/model/incident";
import { incidentList } from "@/lib/model/incident-list";
import type { RecordKey } from "@/lib/model/list";

/** Longer than the gap between the steps of a held `j`. */
const settlingTime = 250;

export function fromMirror({ account, id }: RecordKey): Arguments<typeof getIncident> {
  return { params: { account, id }, query: { live: false } };
}

export interface IncidentReading {
  incident: IncidentDetail | undefined;
  /** Why the upstream could not be read, unless it has been since. */
  failure: string | null;
  isGone: boolean;
  isReading: boolean;
  readAgain: () => void;
}

/**
 * Shows the mirror's copy, and follows it. The upstream is read once on opening and once for each
 * later change, so that an open incident costs it nothing while nothing happens.
 */
export function useIncident(record: RecordKey): IncidentReading {
  const client = useQueryClient();
  const key = keyOf(record);
  const args = fromMirror(record);
  const mirror = useApiQuery(getIncident, args, { follows: incidentList.name });
  // An action ends without its incident changing.
  useApiQuery(getIncident, args, { follows: actionList.name });

  const isSettled = useDebounced<string | null>(key, settlingTime, null) === key;
  const live = useQuery({
    queryKey: ["live incident", key],
    enabled: isSettled,
    refetchInterval: false,
    gcTime: 0,
    queryFn: async () => {
      const answer = await call(getIncident, { params: args.params });
      // A slow answer may be older than a write made meanwhile. The mirror knows which is newer.
      await client.invalidateQueries({ queryKey: queryKeyOf(getIncident, args) });
      return answer;
    },
  });

  const { isFetching, refetch } = live;
  const unread = mirror.data?.stale ? Date.parse(mirror.data.lastUpdateTime ?? "") : NaN;
  const isBehind = live.isFetched && unread > Date.parse(live.data?.lastUpdateTime ?? "1970");
  const askedFor = useRef("");
  useEffect(() => {
    if (!isBehind || isFetching || askedFor.current === `${key} ${unread}`) return;
    askedFor.current = `${key} ${unread}`;
    void refetch();
  }, [isBehind, isFetching, refetch, key, unread]);

  const incident = mirror.data ?? live.data;
  const wasReadSince = (incident?.readAt ?? "") > (live.data?.readAt ?? "");
  const staleReason = wasReadSince ? null : (live.data?.staleReason ?? null);
  return {
    incident,
    failure: live.error?.message ?? staleReason,
    isGone: statusOf(live.error) === 404,
    isReading: !live.isFetched || isFetching,
    readAgain: () => void refetch(),
  };
}
