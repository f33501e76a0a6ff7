import { parseAsString, useQueryStates } from "nuqs";
import { useCallback, useMemo } from "react";
import type { ListView } from "@/lib/client/list-reads";
import { useAccount } from "@/lib/client/use-account";
import type { ListDefinition } from "@/lib/model/lists/list";
import type { ViewSettings } from "@/lib/model/views/saved-view";
import type { Pin } from "./grid-definition";

/** `replace` is for a step too small for Back to stop at: a letter typed, or the next row. */
export type History = "push" | "replace";

export interface ListUrl {
  view: ListView & { sort: string };
  /** The key of the record in the side panel. */
  open: string | null;
  /** The field that the rows are grouped by. */
  group: string | undefined;
  /** A link with `select=all` asks, once, that all that matches be selected. */
  asksSelectAll: boolean;
  forgetSelectAll: () => void;
  show: (settings: ViewSettings) => void;
  setGroup: (field: string | null) => void;
  setSearch: (q: string, history?: History) => void;
  setSort: (sort: string) => void;
  setOpen: (key: string | null, history?: History) => void;
  reset: () => void;
}

export function useListUrl(list: ListDefinition, defaultSearch = "", pin?: Pin): ListUrl {
  const [{ q, sort, open, group, select }, set] = useQueryStates(
    {
      account: parseAsString,
      q: parseAsString.withDefault(defaultSearch),
      sort: parseAsString.withDefault(list.defaultSort),
      open: parseAsString,
      group: parseAsString,
      select: parseAsString,
    },
    { history: "push" },
  );
  const account = useAccount();
  // These two stay the same while rows are stepped through, so that the filters need not render.
  const view = useMemo(() => ({ q, sort, account, ...pin }), [q, sort, account, pin]);
  const setSearch = useCallback(
    (q: string, history?: History) => void set({ q }, { history }),
    [set],
  );
  return {
    view,
    open,
    group: group ?? undefined,
    asksSelectAll: select === "all",
    forgetSelectAll: () => void set({ select: null }, { history: "replace" }),
    show: ({ q, sort = null, group = null, account = null }) =>
      void set({ q, sort, group, open: null, ...(pin?.account === undefined && { account }) }),
    setGroup: (group) => void set({ group, open: null }),
    setSearch,
    setSort: (sort) => void set({ sort }),
    setOpen: (open, history) => void set({ open }, { history }),
    reset: () => void set(null),
  };
}
