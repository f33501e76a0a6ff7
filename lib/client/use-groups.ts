import { useState } from "react";
import { groupsRoute, type GroupsRoute, type ListRoute } from "@/lib/api/list-route";
import { limits } from "@/lib/model/limits";
import type { ListPage } from "@/lib/model/lists/list";
import type { Groups } from "@/lib/model/lists/list-summaries";
import type { ListView } from "./list-reads";
import { pageOfGroups, withGroupsRead, type GroupRow } from "./stable-groups";
import { toStableList, withNextPage, type StableList } from "./stable-list";
import { useApiQuery } from "./use-api-query";
import type { LiveList, RowRange } from "./use-list";

const loadAhead = 40;

interface Options extends Pick<ListView, "q" | "account"> {
  by: string;
  /** Changing it adds the new groups and removes the empty ones. */
  round: number;
}

interface LiveGroups extends Pick<LiveList<GroupRow>, "loaded" | "error" | "onRangeChange"> {
  retry: () => void;
}

/** Every list can be grouped by a facet that is complete, though without a breakdown or a time. */
function groupsIn({ facets, total, asOf, incomplete }: ListPage<unknown>, by: string): Groups {
  const items = (facets?.[by] ?? []).map((count) => ({ ...count, counts: {}, latest: null }));
  return {
    items,
    total: items.length,
    ungrouped: Math.max(
      0,
      items.reduce((rest, { count }) => rest - count, total),
    ),
    asOf,
    incomplete,
  };
}

/** The groups of one search. Their counts change, and their order does not. */
export function useGroups(
  listRoute: ListRoute<unknown>,
  ownRoute: GroupsRoute | undefined,
  { round, ...asked }: Options,
): LiveGroups {
  const route = ownRoute ?? groupsRoute(listRoute);
  const fromFacet = ownRoute === undefined;
  const [state, setState] = useState<{ round: number; loaded: StableList<GroupRow> }>();
  const [range, setRange] = useState<RowRange>({ start: 0, end: 0 });
  const loaded = state?.loaded;
  const query = { ...asked, limit: limits.pageSize };
  const options = { follows: listRoute.list.name, gcTime: 0 };
  const groups = useApiQuery(route, { query }, { ...options, enabled: !fromFacet });
  const facet = useApiQuery(
    listRoute,
    { query: { q: asked.q, account: asked.account, facets: asked.by, limit: 1 } },
    { ...options, enabled: fromFacet },
  );
  const first = fromFacet ? facet : groups;
  const data = fromFacet ? facet.data && groupsIn(facet.data, asked.by) : groups.data;

  const offset = Number(loaded?.nextCursor ?? 0);
  const isDue = offset > 0 && range.end + loadAhead > (loaded?.rows.length ?? 0);
  const next = useApiQuery(route, { query: { ...query, offset } }, { enabled: isDue, gcTime: 0 });

  const readAt = first.dataUpdatedAt;
  if (data && state?.round !== round) {
    setState({ round, loaded: toStableList(pageOfGroups(data, asked.by, 0), readAt) });
  } else if (loaded && data && readAt > loaded.readAt) {
    setState({
      round,
      loaded: withGroupsRead(loaded, pageOfGroups(data, asked.by, 0), readAt),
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
