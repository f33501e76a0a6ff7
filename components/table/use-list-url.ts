import { parseAsString, useQueryStates } from "nuqs";
import type { ListView } from "@/lib/client/list-reads";
import { useAccount } from "@/lib/client/use-account";
import type { ListDefinition } from "@/lib/model/list";

/** `replace` is for a step too small for Back to stop at: a letter typed, or the next row. */
export type History = "push" | "replace";

export interface ListUrl {
  view: ListView & { sort: string };
  /** The key of the record in the side panel. */
  open: string | null;
  setSearch: (q: string, history?: History) => void;
  setSort: (sort: string) => void;
  setOpen: (key: string | null, history?: History) => void;
  reset: () => void;
}

export function useListUrl(list: ListDefinition, defaultSearch = ""): ListUrl {
  const [{ q, sort, open }, set] = useQueryStates(
    {
      account: parseAsString,
      q: parseAsString.withDefault(defaultSearch),
      sort: parseAsString.withDefault(list.defaultSort),
      open: parseAsString,
    },
    { history: "push" },
  );
  return {
    view: { q, sort, account: useAccount() },
    open,
    setSearch: (q, history) => void set({ q }, { history }),
    setSort: (sort) => void set({ sort }),
    setOpen: (open, history) => void set({ open }, { history }),
    reset: () => void set(null),
  };
}
