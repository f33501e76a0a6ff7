import { clsx } from "clsx";
import { RefreshCw } from "lucide-react";
import { useId, type ReactNode } from "react";
import { IconButton } from "@/components/ui/button";
import { CsvLink } from "@/components/ui/csv-link";
import { Notice } from "@/components/ui/notice";
import { urlOf } from "@/lib/api/route";
import { queryOf } from "@/lib/client/list-reads";
import { searchErrorOf } from "@/lib/client/request";
import type { LiveList } from "@/lib/client/use-list";
import { FacetMenus } from "./facet-menus";
import type { GridDefinition } from "./grid-definition";
import { GroupMenu } from "./group-menu";
import { ListSummary } from "./list-summary";
import { QuickFilters } from "./quick-filters";
import { SearchBox } from "./search-box";
import type { ListUrl } from "./use-list-url";
import { ViewMenu } from "./view-menu";

/** How many facets get a button, so that they stay on one line. */
function facetRoom(width: number): number {
  if (width >= 1_000) return 4;
  return width >= 720 ? 3 : 2;
}

interface Props<Item> {
  definition: GridDefinition<Item>;
  list: LiveList<Item>;
  url: ListUrl;
  /** Of the list, in pixels. */
  width: number;
  onRefresh: () => void;
  /** More controls, beside the CSV link. */
  children: ReactNode;
}

export function ListHeader<Item>({
  definition,
  list: { held, view, error, isLoading },
  url,
  width,
  onRefresh,
  children,
}: Props<Item>): ReactNode {
  const { title, route, facets, groups, pin } = definition;
  const errorId = useId();
  const searchError = searchErrorOf(error);
  return (
    <div className="space-y-2.5 px-5 pt-3 pb-1.5">
      <div className="flex flex-wrap items-start gap-2">
        <div className="flex min-w-0 flex-1 items-baseline gap-x-2.5 pt-0.75 @max-md:h-11 @max-md:flex-col @max-md:pt-0">
          <h1 className="text-title font-semibold">{title}</h1>
          {held && <ListSummary definition={definition} view={view} held={held} />}
        </div>
        <div className="flex gap-2 @max-xl:order-last @max-xl:w-full @max-xl:justify-between">
          {pin?.account === undefined && <ViewMenu definition={definition} url={url} />}
          <QuickFilters definition={definition} url={url} />
        </div>
        <IconButton label="Refresh" aria-keyshortcuts="r" onClick={onRefresh}>
          <RefreshCw className={clsx(isLoading && "motion-safe:animate-spin")} />
        </IconButton>
        {children}
        {held && (
          <CsvLink
            href={urlOf(route, { query: { ...queryOf(route.list, view), format: "csv" } })}
            labelClassName="@max-4xl:sr-only"
          />
        )}
      </div>
      <div className="flex flex-wrap gap-2">
        <SearchBox
          route={route}
          view={url.view}
          errorId={searchError === null ? undefined : errorId}
          onSearch={url.setSearch}
        />
        <div className="flex gap-2 @max-md:grow @max-md:gap-1.5">
          <FacetMenus
            route={route}
            view={url.view}
            facets={facets}
            room={facetRoom(width)}
            onSearch={url.setSearch}
          />
          {groups && <GroupMenu list={route.list} fields={groups.fields} url={url} />}
        </div>
      </div>
      {searchError !== null && held && (
        <div id={errorId}>
          <Notice tone="danger">{searchError} The rows below are from the previous search.</Notice>
        </div>
      )}
    </div>
  );
}
