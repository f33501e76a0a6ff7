import { useState } from "react";
import { toast } from "sonner";
import { startSync } from "@/lib/api/sync";
import { call } from "@/lib/client/call";
import { useCan } from "@/lib/client/me";
import { firstArrival } from "@/lib/client/stable-list";
import type { LiveList } from "@/lib/client/use-list";
import type { ListDefinition } from "@/lib/model/lists/list";
import { messageOf } from "@/lib/model/problem";
import type { RowCursor } from "./use-row-cursor";

interface ListRefresh {
  refresh: () => void;
  /** Refreshes, and scrolls to the first row that was waiting. */
  showNew: () => void;
  /** How many times either has been called. */
  refreshes: number;
}

export function useListRefresh<Item>(
  { name, mirror = name, syncsSlowly }: ListDefinition,
  list: LiveList<Item>,
  cursor: RowCursor,
): ListRefresh {
  const maySync = useCan("sync:start");
  const [refreshes, setRefreshes] = useState(0);

  async function reload(goToNew: boolean): Promise<void> {
    setRefreshes(refreshes + 1);
    try {
      const fresh = await list.refresh();
      const arrival = goToNew && list.held && fresh?.rows[firstArrival(list.held, fresh)];
      if (arrival) cursor.scrollTo(arrival.key);
      if (syncsSlowly && maySync && !goToNew)
        await call(startSync, { query: { list: mirror, account: list.view.account } });
    } catch (error) {
      toast.error("The list was not refreshed", { description: messageOf(error) });
    }
  }

  return { refreshes, refresh: () => void reload(false), showNew: () => void reload(true) };
}
