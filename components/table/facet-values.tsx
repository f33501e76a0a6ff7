import type { ReactNode } from "react";
import { MenuCheckbox, MenuItem, MenuLabel, MenuSeparator } from "@/components/ui/menu";
import { Untrusted } from "@/components/ui/untrusted";
import type { ListRoute } from "@/lib/api/list-route";
import type { ListView } from "@/lib/client/list-reads";
import { useFacet } from "@/lib/client/use-facet";
import { cleared, filterOf, isActive, isTicked, toggled } from "@/lib/model/search/edit";
import { formatCount } from "@/lib/model/text/words";

export interface FacetProps {
  route: ListRoute<unknown>;
  view: ListView;
  onSearch: (q: string) => void;
}

export function FacetValues({
  route,
  view,
  field,
  onSearch,
}: FacetProps & { field: string }): ReactNode {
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
