import { parseAsString, useQueryState } from "nuqs";
import type { ReactNode } from "react";
import type { ListRoute } from "@/lib/api/list-route";
import { carriesOver } from "@/lib/model/search/edit";
import { PageTabs } from "./page-tabs";
import type { NamedTab } from "./tabs";

interface Props {
  label: string;
  tabs: NamedTab[];
  /** The list behind each tab, by its path. */
  routes: Record<string, ListRoute<unknown>>;
  children: ReactNode;
}

/** Several views of the same records. Each tab keeps the search, and counts its matches. */
export function ListTabs({ label, tabs, routes, children }: Props): ReactNode {
  const [search] = useQueryState("q", parseAsString.withDefault(""));
  const searched = tabs.map((tab) => {
    const route = routes[tab.path];
    if (search === "" || !route || !carriesOver(search, route.list)) return tab;
    const { list, path } = route;
    return {
      ...tab,
      q: search,
      count: { list: list.name, path, q: search, meaning: list.noun.many },
    };
  });
  return (
    <PageTabs label={label} tabs={searched}>
      {children}
    </PageTabs>
  );
}
