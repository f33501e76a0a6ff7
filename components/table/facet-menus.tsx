import { ChevronRight } from "lucide-react";
import { memo, useState, type ReactNode } from "react";
import { Menu, MenuItem, MenuLabel } from "@/components/ui/menu";
import { facetFields } from "@/lib/model/lists/list";
import { filterOf, isActive } from "@/lib/model/search/edit";
import { FacetValues, type FacetProps } from "./facet-values";
import { FilterButton } from "./filter-button";

/** A menu for each of the first `room` facets, and one more that leads to all the others. */
export const FacetMenus = memo(function FacetMenus({
  facets,
  room,
  ...facet
}: FacetProps & { facets: readonly string[]; room: number }): ReactNode {
  const prominent = facets.slice(0, room);
  const [chosen, setChosen] = useState<string | null>(null);
  const { list } = facet.route;
  const others = facetFields(list).filter((field) => !prominent.includes(field));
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
