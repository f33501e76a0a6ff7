import type { UseQueryResult } from "@tanstack/react-query";
import type { ListRoute } from "@/lib/api/list-route";
import { facetFields, type FacetCount, type ListPage } from "@/lib/model/lists/list";
import { queryOf, type ListView } from "./list-reads";
import { useApiQuery } from "./use-api-query";

type Facet = Pick<UseQueryResult<ListPage<unknown>>, "error"> & { counts?: FacetCount[] };

/** The counts of one field's values. Nothing is asked for a field that has no facet. */
export function useFacet(route: ListRoute<unknown>, view: ListView, field: string | null): Facet {
  const { q, account } = queryOf(route.list, view);
  const facets = facetFields(route.list).find((name) => name === field);
  const { data, error } = useApiQuery(
    route,
    { query: { q, account, facets, limit: 1 } },
    { enabled: facets !== undefined, gcTime: 0 },
  );
  return { error, counts: facets === undefined ? undefined : data?.facets?.[facets] };
}
