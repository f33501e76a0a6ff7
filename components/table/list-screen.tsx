import { hashKey } from "@tanstack/react-query";
import { clsx } from "clsx";
import { useRef, type ReactNode } from "react";
import { toast } from "sonner";
import { useHotkeys } from "@/components/ui/use-hotkeys";
import { useWidth } from "@/components/ui/use-width";
import { withAccount } from "@/lib/client/use-account";
import { useList } from "@/lib/client/use-list";
import { firstArrival, fromKey, waitingCount, type Identified } from "@/lib/model/held-list";
import type { RecordKey } from "@/lib/model/list";
import { messageOf } from "@/lib/model/problem";
import { humanize } from "@/lib/model/words";
import { ColumnMenu } from "./column-menu";
import { DataGrid } from "./data-grid";
import { EmptyList } from "./empty-list";
import type { GridDefinition } from "./grid-definition";
import { ListHeader } from "./list-header";
import { ListTroubles } from "./list-troubles";
import { NewRows } from "./new-rows";
import { PanelControls, SidePanel } from "./side-panel";
import { useGridTable } from "./use-grid-table";
import { useListUrl } from "./use-list-url";
import { useRowCursor, type RowCursor } from "./use-row-cursor";

const noRows: never[] = [];

interface Props<Item> {
  definition: GridDefinition<Item>;
  /** The side panel's content. It places `controls`, which step through the list. */
  panel: (
    record: RecordKey,
    controls: ReactNode,
    cursor: RowCursor,
    item: Item | undefined,
  ) => ReactNode;
  /** Rendered for the row under the cursor while the panel is closed, to give that row its keys. */
  rowKeys?: (item: Item, cursor: RowCursor) => ReactNode;
}

/** The one screen for every list. */
export function ListScreen<Item extends Identified>({
  definition,
  panel,
  rowKeys,
}: Props<Item>): ReactNode {
  const { title, route, opensOn, pathOf } = definition;
  const url = useListUrl(route.list, opensOn?.q);
  const list = useList(route, url.view);
  const { held } = list;
  const rows = held?.rows ?? noRows;
  const cursor = useRowCursor(rows, url);
  const current = rows[cursor.index];
  const waiting = held ? waitingCount(held) : 0;

  const frame = useRef<HTMLDivElement>(null);
  const { table, resetColumns } = useGridTable(definition, {
    rows,
    width: useWidth(frame),
    sort: url.view.sort,
    onSort: url.setSort,
  });

  async function reload(goToNew: boolean): Promise<void> {
    try {
      const fresh = await list.refresh();
      const arrival = goToNew && held && fresh?.rows[firstArrival(held, fresh)];
      if (arrival) cursor.scrollTo(arrival.key);
    } catch (error) {
      toast.error("The list was not refreshed", { description: messageOf(error) });
    }
  }
  const refresh = (): void => void reload(false);
  const showNew = (): void => void reload(true);

  useHotkeys({
    j: () => cursor.moveTo(cursor.index + 1),
    k: () => cursor.moveTo(cursor.index - 1),
    n: showNew,
    r: refresh,
  });

  return (
    <div className="relative flex h-full">
      <div
        ref={frame}
        className={clsx("@container flex min-w-0 flex-1 flex-col", url.open && "max-lg:invisible")}
      >
        <ListHeader definition={definition} list={list} url={url} onRefresh={refresh}>
          <ColumnMenu table={table} onReset={resetColumns} />
        </ListHeader>
        {held && rows.length > 0 ? (
          <DataGrid
            label={title}
            table={table}
            held={held}
            viewKey={hashKey([list.view])}
            isLoading={list.isLoading}
            cursor={cursor}
            openKey={url.open}
            headerNote={<NewRows count={waiting} onShow={showNew} />}
            onRangeChange={list.onRangeChange}
          />
        ) : (
          <EmptyList definition={definition} list={list} url={url} onRetry={refresh} />
        )}
        {held && <ListTroubles gaps={held.incomplete} error={list.error} />}
      </div>
      {url.open ? (
        <SidePanel
          label={humanize(route.list.noun.one)}
          recordKey={url.open}
          onDismiss={cursor.dismiss}
        >
          {panel(
            fromKey(url.open),
            <PanelControls
              cursor={cursor}
              length={rows.length + (held?.unloaded ?? 0)}
              fullPage={pathOf && withAccount(pathOf(fromKey(url.open)), url.view.account)}
            />,
            cursor,
            current?.item,
          )}
        </SidePanel>
      ) : (
        current && rowKeys?.(current.item, cursor)
      )}
    </div>
  );
}
