import { useEffect, useRef } from "react";
import { getIncident } from "@/lib/api/incidents";
import type { Arguments } from "@/lib/api/route";
import { call } from "@/lib/client/call";
import { statusOf } from "@/lib/client/request";
import { queryKeyOf, useApiQuery } from "@/lib/client/use-api-query";
import { useLiveRead } from "@/lib/client/use-live-read";
import { actionList } from "@/lib/model/actions/action-list";
import type { IncidentDetail } from "@/lib/model/incidents/incident";
import { incidentList } from "@/lib/model/incidents/incident-list";
import { keyOf, type RecordKey } from "@/lib/model/lists/list";

export function fromMirror({ account, id }: RecordKey): Arguments<typeof getIncident> {
  return { params: { account, id }, query: { live: false } };
}

export interface IncidentReading {
  incident: IncidentDetail | undefined;
  /** Why the last live read failed. Cleared by a later success. */
  failure: string | null;
  isGone: boolean;
  isReading: boolean;
  readAgain: () => void;
  /** The same, for a caller that waits for the result. It never fails. */
  refresh: () => Promise<unknown>;
}

/**
 * Shows the mirror's copy, and follows it. The upstream is read once on opening and once for each
 * later change, so that an open incident costs it nothing while nothing happens.
 */
export function useIncident(record: RecordKey): IncidentReading {
  const key = keyOf(record);
  const args = fromMirror(record);
  const mirror = useApiQuery(getIncident, args, { follows: incidentList.name });
  // An action ends without its incident changing.
  useApiQuery(getIncident, args, { follows: actionList.name });

  const live = useLiveRead(queryKeyOf(getIncident, args), () =>
    call(getIncident, { params: args.params }),
  );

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
    refresh: () => refetch({ cancelRefetch: false }),
  };
}
