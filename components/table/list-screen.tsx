import { hashKey } from "@tanstack/react-query";
import { clsx } from "clsx";
import { useRef, useState, type ReactNode } from "react";
import { useHotkeys } from "@/components/ui/use-hotkeys";
import { useWidth } from "@/components/ui/use-width";
import { fromKey, waitingCount, type Identified } from "@/lib/client/stable-list";
import { useAccount, withAccount } from "@/lib/client/use-account";
import { useList } from "@/lib/client/use-list";
import type { RecordKey } from "@/lib/model/lists/list";
import { humanize } from "@/lib/model/text/words";
import { ColumnMenu } from "./column-menu";
import { DataGrid } from "./data-grid";
import { EmptyList } from "./empty-list";
import type { GridDefinition } from "./grid-definition";
import { GroupGrid } from "./group-grid";
import { ListHeader } from "./list-header";
import { ListHistogram } from "./list-histogram";
import { ListWarnings } from "./list-warnings";
import { NewRows } from "./new-rows";
import { rowTicks } from "./row-ticks";
import { SelectionBar } from "./selection-bar";
import { PanelControls, SidePanel } from "./side-panel";
import { useGridTable } from "./use-grid-table";
import { useGroupFocus } from "./use-group-focus";
import { useListRefresh } from "./use-list-refresh";
import { useListUrl } from "./use-list-url";
import { useRowCursor, type RowCursor } from "./use-row-cursor";
import { useRowHotkeys } from "./use-row-hotkeys";
import type { Selection } from "./use-selection";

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
  /** Makes rows selectable. While some are selected and the panel is closed, `actions` has the keys. */
  bulk?: { selection: Selection; actions: (hasKeys: boolean) => ReactNode };
  /** More controls for the header. */
  tools?: ReactNode;
}

/** The one screen for every list. */
export function ListScreen<Item extends Identified>({
  definition,
  panel,
  rowKeys,
  bulk,
  tools,
}: Props<Item>): ReactNode {
  const { title, route, opensOn, pathOf, histogram, groups, name = route.list.name } = definition;
  const url = useListUrl(route.list, opensOn?.q, definition.pin);
  const account = useAccount();
  const [isUntouched, setUntouched] = useState(url.open === null);
  const list = useList(route, url.view, isUntouched);
  const { held } = list;
  const rows = held?.rows ?? noRows;
  const cursor = useRowCursor(rows, url);
  if (isUntouched && (cursor.key !== null || bulk?.selection.targets.length)) setUntouched(false);
  const current = rows[cursor.index];
  const waiting = held ? waitingCount(held) : 0;

  const frame = useRef<HTMLDivElement>(null);
  const width = useWidth(frame);
  const { table, resetColumns } = useGridTable(name, definition.columns, {
    rows,
    width,
    sort: url.view.sort,
    onSort: url.setSort,
  });

  const { refresh, showNew, refreshes } = useListRefresh(route.list, list, cursor);
  const grouping = groups && url.group !== undefined && { route: groups.route, by: url.group };
  const selection = bulk?.selection;
  // The previous search's rows stay while the next one loads, and must not join its selection.
  const isLeaving = list.isLoading && hashKey([list.view]) !== hashKey([url.view]);
  const ticks = selection && rowTicks(selection, rows, isLeaving);
  const rowHasKeys = !grouping && !selection?.targets.length;
  useRowHotkeys({ cursor, ticks, showNew }, !grouping);
  useHotkeys({ r: refresh });

  const groupsKey = hashKey([url.view, url.group]);
  const [opened, setOpened] = useState<{ from: string; key: string; isEntering: boolean }>();
  const hasEntered = opened?.isEntering && !grouping && held && !list.isLoading;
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
        ) : held && rows.length > 0 ? (
          <DataGrid
            label={title}
            table={table}
            held={held}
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
          {held && <ListWarnings missing={held.incomplete} error={list.error} />}
          {bulk && (
            <SelectionBar
              selection={bulk.selection}
              matching={held && !grouping && !isLeaving ? { q: list.view.q, held } : undefined}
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
          onDismiss={cursor.dismiss}
        >
          {panel(
            fromKey(url.open),
            <PanelControls
              cursor={cursor}
              length={rows.length + (held?.unloaded ?? 0)}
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
