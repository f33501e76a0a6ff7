import { clsx } from "clsx";
import { RefreshCw } from "lucide-react";
import { useId, type ReactNode } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { CsvLink } from "@/components/ui/csv-link";
import { Menu, MenuChoices } from "@/components/ui/menu";
import { Notice } from "@/components/ui/notice";
import { Time } from "@/components/ui/time";
import { urlOf } from "@/lib/api/route";
import { queryOf, type ListView } from "@/lib/client/list-reads";
import { useHasSeveralAccounts } from "@/lib/client/me";
import { searchErrorOf } from "@/lib/client/request";
import type { StableList } from "@/lib/client/stable-list";
import { useAsOf } from "@/lib/client/use-as-of";
import { useClock } from "@/lib/client/use-clock";
import type { LiveList } from "@/lib/client/use-list";
import { ACCOUNT, facetFields, type ListDefinition } from "@/lib/model/lists/list";
import { asksOnly, cleared, filterOf, withOnly } from "@/lib/model/search/edit";
import { counted, formatCount } from "@/lib/model/text/words";
import { FacetMenus } from "./facet-menus";
import { FilterButton } from "./filter-button";
import type { GridDefinition } from "./grid-definition";
import { SearchBox } from "./search-box";
import type { ListUrl } from "./use-list-url";
import { ViewMenu } from "./view-menu";

/** How many facets get a button, so that they stay on one line. */
function facetRoom(width: number): number {
  if (width >= 1_000) return 4;
  return width >= 720 ? 3 : 2;
}

interface GroupMenuProps {
  list: ListDefinition;
  fields: string[];
  url: ListUrl;
}

function GroupMenu({ list, fields, url: { group, setGroup } }: GroupMenuProps): ReactNode {
  const choices = fields.map((value) => ({ value, label: list.fields[value]?.label }));
  const chosen = choices.find(({ value }) => value === group);
  const trigger = (
    <FilterButton isInUse={group !== undefined}>
      <span>Group{chosen && <span className="@max-md:sr-only">: {chosen.label}</span>}</span>
    </FilterButton>
  );
  return (
    <Menu trigger={trigger} align="end">
      <MenuChoices
        choices={[{ value: "", label: "No grouping" }, ...choices]}
        chosen={group ?? ""}
        onChoose={(field) => setGroup(field || null)}
      />
    </Menu>
  );
}

interface QuickFiltersProps<Item> {
  definition: GridDefinition<Item>;
  url: ListUrl;
}

function QuickFilters<Item>({ definition, url }: QuickFiltersProps<Item>): ReactNode {
  const { quickFilters, route } = definition;
  if (!quickFilters) return null;
  return (
    <div className="flex -space-x-px">
      {quickFilters.map(({ label, field, value }) => {
        const filter = filterOf(url.view.q, route.list, field);
        const isOn = asksOnly(filter, value);
        return (
          <Button
            key={label}
            variant={isOn ? "active" : "plain"}
            aria-pressed={isOn}
            className="not-first:rounded-l-none not-last:rounded-r-none focus-visible:z-10 aria-pressed:z-10"
            onClick={() => url.setSearch(isOn ? cleared(filter) : withOnly(filter, value))}
          >
            {label}
          </Button>
        );
      })}
    </div>
  );
}

interface ListSummaryProps<Item> {
  definition: GridDefinition<Item>;
  view: ListView;
  loaded: StableList<Item>;
}

/** "214 open · updated 3 s ago" */
function ListSummary<Item>({ definition, view, loaded }: ListSummaryProps<Item>): ReactNode {
  const { route, opensOn, oldAfter } = definition;
  const { name, mirror = name, noun } = route.list;
  const asOf = useAsOf(mirror, view.account, loaded.asOf);
  const isOld = useClock((now) => asOf !== null && now - Date.parse(asOf) > oldAfter);
  if (asOf === null && loaded.total === 0) return <p className="text-muted">not read yet</p>;
  return (
    <p className="max-w-full truncate text-muted">
      {view.q === opensOn?.q
        ? `${formatCount(loaded.total)} ${opensOn.adjective}`
        : counted(loaded.total, noun.one, noun.many)}
      {asOf !== null && (
        // Parapet's own records are never stale, and a phone needs the room.
        <span className={clsx(oldAfter === Infinity && "@max-md:hidden")}>
          {" · "}
          <span className={clsx(isOld && "font-medium text-warning")}>
            <span className="@max-4xl:sr-only">updated </span>
            <Time value={asOf} as="ago" />
          </span>
        </span>
      )}
    </p>
  );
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
  list: { loaded, view, error, isLoading },
  url,
  width,
  onRefresh,
  children,
}: Props<Item>): ReactNode {
  const { title, route, facets, groups, pin } = definition;
  const spansAccounts = useHasSeveralAccounts() && pin?.account === undefined;
  const byAccount = spansAccounts && facetFields(route.list).includes(ACCOUNT);
  const groupFields = [...(groups?.fields ?? []), ...(byAccount ? [ACCOUNT] : [])];
  const errorId = useId();
  const searchError = searchErrorOf(error);
  return (
    <div className="space-y-2.5 px-5 pt-3 pb-1.5">
      <div className="flex flex-wrap items-start gap-2">
        <div className="flex min-w-0 flex-1 items-baseline gap-x-2.5 pt-0.75 @max-md:h-11 @max-md:flex-col @max-md:pt-0">
          <h1 className="text-title font-semibold">{title}</h1>
          {loaded && <ListSummary definition={definition} view={view} loaded={loaded} />}
        </div>
        <div className="flex gap-2 @max-xl:order-last @max-xl:w-full @max-xl:justify-between">
          {pin?.account === undefined && <ViewMenu definition={definition} url={url} />}
          <QuickFilters definition={definition} url={url} />
        </div>
        <IconButton label="Refresh" aria-keyshortcuts="r" onClick={onRefresh}>
          <RefreshCw className={clsx(isLoading && "motion-safe:animate-spin")} />
        </IconButton>
        {children}
        {loaded && (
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
          {groupFields.length > 0 && <GroupMenu list={route.list} fields={groupFields} url={url} />}
        </div>
      </div>
      {searchError !== null && loaded && (
        <div id={errorId}>
          <Notice tone="danger">{searchError} The rows below are from the previous search.</Notice>
        </div>
      )}
    </div>
  );
}
