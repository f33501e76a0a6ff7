import { hashKey, useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import type { ListRoute } from "@/lib/api/list-route";
import { queryOf, readFirstRows, recheck, type ListView } from "./list-reads";
import {
  toStableList,
  withFirstPage,
  withNextPage,
  withRecheck,
  type StableList,
  type Identified,
} from "./stable-list";
import { useApiQuery } from "./use-api-query";
import { useDebounced } from "./use-debounced";

const firstPageSize = 100;
const nextPageSize = 250;
const loadAhead = 40;

/** The rows on screen, by index; `end` is the first one after them. */
export interface RowRange {
  start: number;
  end: number;
}

export interface LiveList<Item> {
  /** The last rows that loaded. After an invalid search, these are the previous search's rows. */
  loaded: StableList<Item> | undefined;
  /** The view that the rows were loaded for. */
  view: ListView;
  error: Error | null;
  isLoading: boolean;
  onRangeChange: (range: RowRange) => void;
  /** Adds the new rows and removes those that no longer match. */
  refresh: () => Promise<StableList<Item> | undefined>;
}

/**
 * A list that stays up to date without reordering its rows. On a change, only the first page and
 * the visible rows are refetched; other rows are checked when they scroll into view.
 */
export function useList<Item extends Identified>(
  route: ListRoute<Item>,
  wanted: ListView,
  /** During the first sync, new rows appear automatically until the person interacts with the list. */
  isUntouched: boolean,
): LiveList<Item> {
  const [state, setState] = useState<{ view: ListView; loaded?: StableList<Item> }>({
    view: wanted,
  });
  const [range, setRange] = useState<RowRange>({ start: 0, end: 0 });
  const { view, loaded } = state;
  const isWanted = hashKey([view]) === hashKey([wanted]);

  const first = useApiQuery(
    route,
    { query: { ...queryOf(route.list, wanted), limit: firstPageSize } },
    { follows: route.list.name, gcTime: 0 },
  );

  const cursor = loaded?.nextCursor ?? undefined;
  const isNearEnd = range.end + loadAhead > (loaded?.rows.length ?? 0);
  const next = useApiQuery(
    route,
    { query: { ...queryOf(route.list, view), cursor, limit: nextPageSize } },
    { enabled: cursor !== undefined && isNearEnd, gcTime: 0 },
  );

  const { start, end } = useDebounced(range, 150);
  const due = loaded?.rows.slice(start, end).filter((row) => row.checkedAt < loaded.readAt) ?? [];
  const dueItems = due.map(({ item }) => item);
  const checked = useQuery({
    queryKey: [route.path, "recheck", view, loaded?.readAt, due.map(({ key }) => key)],
    queryFn: ({ signal }) => recheck(route, view, dueItems, signal),
    enabled: due.length > 0,
    gcTime: 0,
  });

  // Merging a response changes the state that is tested here, so each is merged only once.
  const readAt = first.dataUpdatedAt;
  if (first.data && !(loaded && isWanted)) {
    setState({ view: wanted, loaded: toStableList(first.data, readAt) });
  } else if (loaded && first.data && readAt > loaded.readAt) {
    const isFilling = loaded.isEarly && isUntouched && range.start === 0;
    const fresh = isFilling
      ? toStableList(first.data, readAt)
      : withFirstPage(loaded, first.data, readAt);
    setState({ view, loaded: fresh });
  } else if (loaded && next.data) {
    setState({ view, loaded: withNextPage(loaded, next.data) });
  } else if (loaded && checked.data) {
    setState({ view, loaded: withRecheck(loaded, checked.data) });
  }

  const reload = useMutation({
    mutationFn: async () => {
      const startedAt = Date.now();
      const fresh = toStableList(
        await readFirstRows(route, view, range.end + loadAhead),
        startedAt,
      );
      setState((current) => (current.view === view ? { view, loaded: fresh } : current));
      return fresh;
    },
  });

  return {
    loaded,
    view,
    error: first.error ?? next.error,
    isLoading: first.isLoading || reload.isPending,
    onRangeChange: setRange,
    refresh: async () => {
      if (first.isSuccess) return reload.mutateAsync();
      await first.refetch();
      return undefined;
    },
  };
}
