import { hashKey } from "@tanstack/react-query";
import { clsx } from "clsx";
import { Columns3 } from "lucide-react";
import { useRef, useState, type ReactNode } from "react";
import { toast } from "sonner";
import { Button } from "@/components/ui/button";
import { Menu, MenuCheckbox, MenuItem, MenuSeparator } from "@/components/ui/menu";
import { deferred } from "@/components/ui/deferred";
import { MissingDataList } from "@/components/ui/missing-data-list";
import { Notice } from "@/components/ui/notice";
import { useHotkeys } from "@/components/ui/use-hotkeys";
import { useWidth } from "@/components/ui/use-width";
import { startSync } from "@/lib/api/sync";
import { call } from "@/lib/client/call";
import { useCan } from "@/lib/client/me";
import { searchErrorOf } from "@/lib/client/request";
import { firstArrival, fromKey, waitingCount, type Identified } from "@/lib/client/stable-list";
import { useAccount, withAccount } from "@/lib/client/use-account";
import { useList, type LiveList } from "@/lib/client/use-list";
import {
  ACCOUNT,
  type ListDefinition,
  type MissingData,
  type RecordKey,
} from "@/lib/model/lists/list";
import { messageOf } from "@/lib/model/problem";
import { humanize } from "@/lib/model/text/words";
import { DataGrid } from "./data-grid";
import { EmptyList } from "./empty-list";
import type { GridDefinition } from "./grid-definition";
import { ListHeader } from "./list-header";
import { ListHistogram } from "./list-histogram";
import { NewRows } from "./new-rows";
import { rowTicks } from "./row-ticks";
import { SelectionBar } from "./selection-bar";
import { PanelControls, SidePanel } from "./side-panel";
import { useGridTable, type GridTable } from "./use-grid-table";
import { useGroupFocus } from "./use-group-focus";
import { useListUrl } from "./use-list-url";
import { useRowCursor, type RowCursor } from "./use-row-cursor";
import { useRowHotkeys } from "./use-row-hotkeys";
import type { Selection } from "./use-selection";

const GroupGrid = deferred(async () => (await import("./group-grid")).GroupGrid);

const noRows: never[] = [];

/** What is missing from a list, and why. It goes below the rows, so as never to move them. */
function ListWarnings({
  missing,
  error,
}: {
  missing: MissingData[];
  error: Error | null;
}): ReactNode {
  return (
    <div className="space-y-2 border-t p-2 empty:hidden">
      {error && searchErrorOf(error) === null && (
        <Notice tone="danger">{error.message} These rows are the last that could be read.</Notice>
      )}
      <MissingDataList missing={missing} />
    </div>
  );
}

interface ColumnMenuProps<Item> {
  table: GridTable<Item>;
  onReset: () => void;
}

function ColumnMenu<Item>({ table, onReset }: ColumnMenuProps<Item>): ReactNode {
  const trigger = (
    <Button title="Columns">
      <Columns3 />
      <span className="@max-4xl:sr-only">Columns</span>
    </Button>
  );
  return (
    <Menu trigger={trigger} align="end">
      {table
        .getAllLeafColumns()
        .filter((column) => column.getCanHide())
        .map((column) => (
          <MenuCheckbox
            key={column.id}
            checked={column.getIsVisible()}
            onToggle={() => column.toggleVisibility()}
          >
            {column.columnDef.meta?.label}
          </MenuCheckbox>
        ))}
      <MenuSeparator />
      <MenuItem onSelect={onReset}>Reset columns</MenuItem>
    </Menu>
  );
}

interface ListRefresh {
  refresh: () => void;
  /** Refreshes, and scrolls to the first row that was waiting. */
  showNew: () => void;
  /** How many times either has been called. */
  refreshes: number;
}

function useListRefresh<Item>(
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
      const arrival = goToNew && list.loaded && fresh?.rows[firstArrival(list.loaded, fresh)];
      if (arrival) cursor.scrollTo(arrival.key);
      if (syncsSlowly && maySync && !goToNew)
        await call(startSync, { query: { list: mirror, account: list.view.account } });
    } catch (error) {
      toast.error("The list was not refreshed", { description: messageOf(error) });
    }
  }

  return { refreshes, refresh: () => void reload(false), showNew: () => void reload(true) };
}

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
  /** Makes rows selectable. While some are selected and the panel is closed, `actions` has the keys. */
  bulk?: { selection: Selection; actions: (hasKeys: boolean) => ReactNode };
  /** More controls for the header. */
  tools?: ReactNode;
  /** Between the header and the rows. */
  aboveRows?: ReactNode;
}

/** The one screen for every list. */
export function ListScreen<Item extends Identified>({
  definition,
  panel,
  rowKeys,
  bulk,
  tools,
  aboveRows,
}: Props<Item>): ReactNode {
  const { title, route, opensOn, pathOf, histogram, name = route.list.name } = definition;
  const url = useListUrl(route.list, opensOn?.q, definition.pin);
  const account = useAccount();
  const [isUntouched, setUntouched] = useState(url.open === null);
  const list = useList(route, url.view, isUntouched);
  const { loaded } = list;
  const rows = loaded?.rows ?? noRows;
  const cursor = useRowCursor(rows, url);
  if (isUntouched && (cursor.key !== null || bulk?.selection.targets.length)) setUntouched(false);
  const current = rows[cursor.index];
  const waiting = loaded ? waitingCount(loaded) : 0;

  const frame = useRef<HTMLDivElement>(null);
  const width = useWidth(frame);
  const { table, resetColumns } = useGridTable(name, definition.columns, {
    rows,
    width,
    sort: url.view.sort,
    onSort: url.setSort,
  });

  const { refresh, showNew, refreshes } = useListRefresh(route.list, list, cursor);
  const grouping = url.group !== undefined &&
    (definition.groups !== undefined || url.group === ACCOUNT) && { by: url.group };
  const selection = bulk?.selection;
  // The previous search's rows stay while the next one loads, and must not join its selection.
  const isLeaving = list.isLoading && hashKey([list.view]) !== hashKey([url.view]);
  const ticks = selection && rowTicks(selection, rows, isLeaving);
  const rowHasKeys = !grouping && !selection?.targets.length;
  useRowHotkeys({ cursor, ticks, showNew }, !grouping);
  useHotkeys({ r: refresh });

  const groupsKey = hashKey([url.view, url.group]);
  const [opened, setOpened] = useState<{ from: string; key: string; isEntering: boolean }>();
  const hasEntered = opened?.isEntering && !grouping && loaded && !list.isLoading;
  useGroupFocus(cursor, hasEntered ? 0 : null, () =>
    setOpened(opened && { ...opened, isEntering: false }),
  );

  const fullPage = url.open ? pathOf?.(fromKey(url.open), current?.item) : undefined;
  const empty = <EmptyList definition={definition} list={list} url={url} onRetry={refresh} />;
  return (
    <div className="relative flex h-full">
      <div
        ref={frame}
        className={clsx("@container flex min-w-0 flex-1 flex-col", url.open && "max-lg:invisible")}
      >
        <ListHeader definition={definition} list={list} url={url} width={width} onRefresh={refresh}>
          {tools}
          {!grouping && <ColumnMenu table={table} onReset={resetColumns} />}
        </ListHeader>
        {histogram && <ListHistogram definition={definition} route={histogram} url={url} />}
        {aboveRows}
        {grouping ? (
          <GroupGrid
            key={groupsKey}
            {...grouping}
            definition={definition}
            url={url}
            width={width}
            refreshes={refreshes}
            selection={selection}
            returnTo={opened?.from === groupsKey ? opened.key : undefined}
            onOpen={(key) => setOpened({ from: groupsKey, key, isEntering: true })}
          >
            {empty}
          </GroupGrid>
        ) : loaded && rows.length > 0 ? (
          <DataGrid
            label={title}
            table={table}
            loaded={loaded}
            viewKey={hashKey([list.view])}
            isLoading={list.isLoading}
            cursor={cursor}
            openKey={url.open}
            ticks={ticks}
            headerNote={<NewRows count={waiting} onShow={showNew} />}
            onRangeChange={list.onRangeChange}
          />
        ) : (
          empty
        )}
        <div className="mt-auto">
          {loaded && <ListWarnings missing={loaded.incomplete} error={list.error} />}
          {bulk && (
            <SelectionBar
              selection={bulk.selection}
              matching={loaded && !grouping && !isLeaving ? { q: list.view.q, loaded } : undefined}
              hasKeys={!url.open}
            >
              {bulk.actions(!url.open)}
            </SelectionBar>
          )}
        </div>
      </div>
      {url.open ? (
        <SidePanel
          label={humanize(route.list.noun.one)}
          recordKey={url.open}
          account={account ?? fromKey(url.open).account}
          onDismiss={cursor.dismiss}
        >
          {panel(
            fromKey(url.open),
            <PanelControls
              cursor={cursor}
              length={rows.length + (loaded?.unloaded ?? 0)}
              fullPage={fullPage && withAccount(fullPage, account)}
            />,
            cursor,
            current?.item,
          )}
        </SidePanel>
      ) : (
        current && rowHasKeys && rowKeys?.(current.item, cursor)
      )}
    </div>
  );
}
