import { parseAsString, useQueryState } from "nuqs";
import type { ReactNode } from "react";
import type { ListRoute } from "@/lib/api/list-route";
import { carriesOver } from "@/lib/model/search/edit";
import { PageTabs } from "./page-tabs";

interface Props {
  label: string;
  lists: { label: string; path: string; route: ListRoute<unknown> }[];
  children: ReactNode;
}

/** Several views of the same records. Each tab takes the search along, and counts what it finds. */
export function ListTabs({ label, lists, children }: Props): ReactNode {
  const [search] = useQueryState("q", parseAsString.withDefault(""));
  const tabs = lists.map(({ route, ...tab }) => {
    const q = carriesOver(search, route.list) ? search : "";
    const count = q === "" ? undefined : { route, q, meaning: route.list.noun.many };
    return { ...tab, q, count };
  });
  return (
    <PageTabs label={label} tabs={tabs}>
      {children}
    </PageTabs>
  );
}
