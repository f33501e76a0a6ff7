import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { asksOnly, cleared, filterOf, withOnly } from "@/lib/model/search/edit";
import type { GridDefinition } from "./grid-definition";
import type { ListUrl } from "./use-list-url";

interface Props<Item> {
  definition: GridDefinition<Item>;
  url: ListUrl;
}

export function QuickFilters<Item>({ definition, url }: Props<Item>): ReactNode {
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
