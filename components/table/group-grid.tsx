import { CloudOff } from "lucide-react";
import { useMemo, useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { EmptyState, Loading } from "@/components/ui/empty-state";
import { Notice } from "@/components/ui/notice";
import { Time } from "@/components/ui/time";
import { Missing, Untrusted } from "@/components/ui/untrusted";
import { queryOf } from "@/lib/client/list-reads";
import type { GroupRow } from "@/lib/client/stable-groups";
import { fromKey, waitingCount } from "@/lib/client/stable-list";
import { useGroups } from "@/lib/client/use-groups";
import { narrowedBy } from "@/lib/model/search/edit";
import { reveal } from "@/lib/model/text/hidden-characters";
import { formatCount } from "@/lib/model/text/words";
import { breakdownOf, PartCounts } from "./breakdown";
import { DataGrid } from "./data-grid";
import type { GridColumn, GridDefinition } from "./grid-definition";
import { NewRows } from "./new-rows";
import type { RowTicks } from "./row-ticks";
import { withGroup } from "./selection";
import { useGridTable } from "./use-grid-table";
import { useGroupFocus } from "./use-group-focus";
import type { ListUrl } from "./use-list-url";
import { useRowCursor } from "./use-row-cursor";
import { useRowHotkeys } from "./use-row-hotkeys";
import type { Selection } from "./use-selection";

type GroupedGrid = Pick<GridDefinition<unknown>, "title" | "route" | "groups" | "tones">;

const noRows: never[] = [];

const quiet = (content: ReactNode): ReactNode => <span className="text-muted">{content}</span>;

function groupColumns(definition: GroupedGrid, by: string): Record<string, GridColumn<GroupRow>> {
  const field = definition.route.list.fields[by]?.label ?? by;
  const { label, parts } = breakdownOf(definition);
  const columns: Record<string, GridColumn<GroupRow>> = {
    group: {
      label: field,
      width: 150,
      grows: true,
      cell: ({ label }) =>
        label === null ? (
          quiet(`No ${field.toLowerCase()}`)
        ) : (
          <span className="font-medium" title={reveal(label.slice(0, 500))}>
            <Untrusted>{label}</Untrusted>
          </span>
        ),
    },
    count: { label: "Count", width: 72, cell: ({ count }) => formatCount(count) },
  };
  if (!definition.groups) return columns;
  return {
    ...columns,
    breakdown: {
      label,
      width: 360,
      shownFrom: 740,
      cell: ({ counts }) =>
        Object.keys(counts).length === 0 ? (
          <Missing />
        ) : (
          quiet(<PartCounts parts={parts} counts={counts} />)
        ),
    },
    latest: {
      label: "Latest",
      width: 88,
      cell: ({ latest }) => quiet(<Time value={latest} as="ago" />),
    },
  };
}

interface Props {
  definition: GroupedGrid;
  by: string;
  url: ListUrl;
  width: number;
  /** How often the person has refreshed the list. */
  refreshes: number;
  selection: Selection | undefined;
  /** The key of the group that was opened from here, if the person has come back. */
  returnTo: string | undefined;
  onOpen: (key: string) => void;
  /** Shown if there is no group. */
  children: ReactNode;
}

/** The groups of one search, in the place of its rows. */
export function GroupGrid(props: Props): ReactNode {
  const { definition, by, url, width, refreshes, selection, returnTo, children } = props;
  const { list } = definition.route;
  const { q, account } = queryOf(list, url.view);
  const [shows, setShows] = useState(0);
  const round = refreshes + shows;
  const groups = useGroups(definition.route, definition.groups?.route, { q, account, by, round });
  const { loaded, error } = groups;
  const rows = loaded?.rows ?? noRows;
  const searchFor = (key: string): string => narrowedBy(url.view.q, list, fromKey(key).id);

  const columns = useMemo(() => groupColumns(definition, by), [definition, by]);
  const { table } = useGridTable(`${list.name} groups`, columns, { rows, width });
  const cursor = useRowCursor(rows, {
    open: null,
    setOpen: (key) => {
      if (key === null) return;
      props.onOpen(key);
      url.show({ ...url.view, q: searchFor(key) });
    },
  });
  const [isBack, setBack] = useState(returnTo !== undefined);
  const returnIndex = isBack && loaded ? rows.findIndex(({ key }) => key === returnTo) : null;
  useGroupFocus(cursor, returnIndex, () => setBack(false));

  const ticks: RowTicks | undefined = selection && {
    has: (key) => selection.ticks.groups.has(key),
    toggle: (group) => {
      const shown = rows.find(({ key }) => key === group)?.item.count;
      if (ticks?.has(group)) selection.change((current) => withGroup(current, group, null));
      else selection.selectMatching({ q: searchFor(group), shown, group });
    },
  };
  const showNew = (): void => setShows(shows + 1);
  useRowHotkeys({ cursor, ticks, showNew }, rows.length > 0);

  if (!loaded) {
    const retry = <Button onClick={groups.retry}>Try again</Button>;
    return error ? (
      <EmptyState icon={CloudOff} title="Could not load the groups" action={retry}>
        {error.message}
      </EmptyState>
    ) : (
      <div className="flex justify-center py-20">
        <Loading>Grouping…</Loading>
      </div>
    );
  }
  if (rows.length === 0) return children;
  return (
    <>
      <DataGrid
        label={`${definition.title} by ${list.fields[by]?.label.toLowerCase() ?? by}`}
        table={table}
        loaded={loaded}
        viewKey={by}
        isLoading={false}
        cursor={cursor}
        openKey={null}
        ticks={ticks}
        headerNote={<NewRows count={waitingCount(loaded)} onShow={showNew} />}
        onRangeChange={groups.onRangeChange}
      />
      {error && (
        <div className="border-t p-2">
          <Notice tone="danger">
            {error.message} These groups are the last that could be read.
          </Notice>
        </div>
      )}
    </>
  );
}
