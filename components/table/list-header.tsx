import { clsx } from "clsx";
import { Download, RefreshCw } from "lucide-react";
import { useId, type ReactNode } from "react";
import { buttonStyle, IconButton } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { urlOf } from "@/lib/api/route";
import { searchFaultOf } from "@/lib/client/request";
import type { LiveList } from "@/lib/client/use-list";
import { FacetMenus } from "./facet-menus";
import type { GridDefinition } from "./grid-definition";
import { ListSummary } from "./list-summary";
import { SearchBox } from "./search-box";
import type { ListUrl } from "./use-list-url";

interface Props<Item> {
  definition: GridDefinition<Item>;
  list: LiveList<Item>;
  url: ListUrl;
  onRefresh: () => void;
  /** More controls, beside the CSV link. */
  children: ReactNode;
}

export function ListHeader<Item>({
  definition,
  list: { held, view, error, isLoading },
  url,
  onRefresh,
  children,
}: Props<Item>): ReactNode {
  const { title, route, facets } = definition;
  const errorId = useId();
  const searchFault = searchFaultOf(error);
  return (
    <div className="space-y-2.5 px-5 pt-3 pb-1.5">
      <div className="flex items-start gap-2">
        <div className="flex flex-1 flex-wrap items-baseline gap-x-2.5 pt-0.75">
          <h1 className="text-title font-semibold">{title}</h1>
          {held && <ListSummary definition={definition} view={view} held={held} />}
        </div>
        <IconButton label="Refresh" aria-keyshortcuts="r" onClick={onRefresh}>
          <RefreshCw className={clsx(isLoading && "motion-safe:animate-spin")} />
        </IconButton>
        {children}
        {held && (
          <a
            download
            href={urlOf(route, { query: { ...view, format: "csv" } })}
            className={buttonStyle()}
          >
            <Download />
            <span className="@max-xl:sr-only">CSV</span>
          </a>
        )}
      </div>
      <div className="flex flex-wrap gap-2">
        <SearchBox
          route={route}
          view={url.view}
          errorId={searchFault === null ? undefined : errorId}
          onSearch={url.setSearch}
        />
        <FacetMenus route={route} view={url.view} prominent={facets} onSearch={url.setSearch} />
      </div>
      {searchFault !== null && held && (
        <div id={errorId}>
          <Notice tone="danger">{searchFault} The rows below are from the search before.</Notice>
        </div>
      )}
    </div>
  );
}
