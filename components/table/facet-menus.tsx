import { ChevronRight } from "lucide-react";
import { memo, useState, type ReactNode } from "react";
import { Menu, MenuCheckbox, MenuItem, MenuLabel, MenuSeparator } from "@/components/ui/menu";
import { Untrusted } from "@/components/ui/untrusted";
import type { ListRoute } from "@/lib/api/list-route";
import type { ListView } from "@/lib/client/list-reads";
import { useHasSeveralAccounts } from "@/lib/client/me";
import { useFacet } from "@/lib/client/use-facet";
import { ACCOUNT, facetFields } from "@/lib/model/lists/list";
import { cleared, filterOf, isActive, isTicked, toggled } from "@/lib/model/search/edit";
import { formatCount } from "@/lib/model/text/words";
import { FilterButton } from "./filter-button";

interface FacetProps {
  route: ListRoute<unknown>;
  view: ListView;
  onSearch: (q: string) => void;
}

function FacetValues({ route, view, field, onSearch }: FacetProps & { field: string }): ReactNode {
  const filter = filterOf(view.q, route.list, field);
  // Asked without its own filter, so that ticking a value neither reloads nor reorders the menu.
  const { counts, error } = useFacet(route, { ...view, q: cleared(filter) }, field);
  return (
    <>
      {!counts && <MenuLabel>{error?.message ?? "Counting…"}</MenuLabel>}
      {counts?.length === 0 && <MenuLabel>None in this search</MenuLabel>}
      {counts?.map(({ value, label, count }) => (
        <MenuCheckbox
          key={value}
          checked={isTicked(filter, route.list, value)}
          onToggle={() => onSearch(toggled(filter, route.list, value))}
        >
          <span className="flex-1 truncate">
            <Untrusted>{label}</Untrusted>
          </span>
          <span className="pl-4 text-muted">{formatCount(count)}</span>
        </MenuCheckbox>
      ))}
      {isActive(filter) && (
        <>
          <MenuSeparator />
          <MenuItem onSelect={() => onSearch(cleared(filter))}>Clear this filter</MenuItem>
        </>
      )}
    </>
  );
}

/** A menu for each of the first `room` facets, and one more that leads to all the others. */
export const FacetMenus = memo(function FacetMenus({
  facets,
  room,
  ...facet
}: FacetProps & { facets: readonly string[]; room: number }): ReactNode {
  const prominent = facets.slice(0, room);
  const [chosen, setChosen] = useState<string | null>(null);
  const { list } = facet.route;
  const spansAccounts = useHasSeveralAccounts() && facet.view.account === undefined;
  const others = facetFields(list).filter(
    (field) => !prominent.includes(field) && (spansAccounts || field !== ACCOUNT),
  );
  const filters = (field: string): boolean => isActive(filterOf(facet.view.q, list, field));

  return (
    <div
      role="group"
      aria-label="Filters"
      className="flex flex-wrap gap-2 @max-md:grow @max-md:gap-1.5"
    >
      {prominent.map((field) => (
        <Menu
          key={field}
          trigger={
            <FilterButton isInUse={filters(field)}>{list.fields[field]?.label}</FilterButton>
          }
        >
          <FacetValues {...facet} field={field} />
        </Menu>
      ))}
      {others.length > 0 && (
        <Menu
          align="end"
          trigger={<FilterButton isInUse={others.some(filters)}>More</FilterButton>}
          onOpenChange={(open) => {
            if (open) setChosen(null);
          }}
        >
          {chosen === null ? (
            others.map((field) => (
              <MenuItem key={field} staysOpen onSelect={() => setChosen(field)}>
                <span className="flex-1">{list.fields[field]?.label}</span>
                {filters(field) && <span className="text-small text-accent">In use</span>}
                <ChevronRight className="text-muted" />
              </MenuItem>
            ))
          ) : (
            <>
              <MenuLabel>{list.fields[chosen]?.label}</MenuLabel>
              <FacetValues {...facet} field={chosen} />
            </>
          )}
        </Menu>
      )}
    </div>
  );
});
