import { useState } from "react";
import type { GroupsRoute } from "@/lib/api/list-route";
import { limits } from "@/lib/model/limits";
import type { ListView } from "./list-reads";
import { pageOfGroups, withGroupsRead, type GroupRow } from "./stable-groups";
import { toStableList, withNextPage, type StableList } from "./stable-list";
import { useApiQuery } from "./use-api-query";
import type { LiveList, RowRange } from "./use-list";

const loadAhead = 40;

interface Options extends Pick<ListView, "q" | "account"> {
  by: string;
  /** The name of the list whose changes it follows. */
  follows: string;
  /** Changing it adds the new groups and removes the empty ones. */
  round: number;
}

interface LiveGroups extends Pick<LiveList<GroupRow>, "loaded" | "error" | "onRangeChange"> {
  retry: () => void;
}

/** The groups of one search. Their counts change, and their order does not. */
export function useGroups(route: GroupsRoute, { follows, round, ...asked }: Options): LiveGroups {
  const [state, setState] = useState<{ round: number; loaded: StableList<GroupRow> }>();
  const [range, setRange] = useState<RowRange>({ start: 0, end: 0 });
  const loaded = state?.loaded;
  const query = { ...asked, limit: limits.pageSize };
  const first = useApiQuery(route, { query }, { follows, gcTime: 0 });

  const offset = Number(loaded?.nextCursor ?? 0);
  const isDue = offset > 0 && range.end + loadAhead > (loaded?.rows.length ?? 0);
  const next = useApiQuery(route, { query: { ...query, offset } }, { enabled: isDue, gcTime: 0 });

  const readAt = first.dataUpdatedAt;
  if (first.data && state?.round !== round) {
    setState({ round, loaded: toStableList(pageOfGroups(first.data, asked.by, 0), readAt) });
  } else if (loaded && first.data && readAt > loaded.readAt) {
    setState({
      round,
      loaded: withGroupsRead(loaded, pageOfGroups(first.data, asked.by, 0), readAt),
    });
  } else if (loaded && next.data) {
    setState({ round, loaded: withNextPage(loaded, pageOfGroups(next.data, asked.by, offset)) });
  }

  return {
    loaded,
    error: first.error ?? next.error,
    onRangeChange: setRange,
    retry: () => void first.refetch(),
  };
}
