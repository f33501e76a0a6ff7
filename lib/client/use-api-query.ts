import { useQuery, type UseQueryOptions, type UseQueryResult } from "@tanstack/react-query";
import type { ResponseOf, Arguments, Route } from "@/lib/api/route";
import { call } from "./call";
import { useRevision } from "./revisions";
import { useRefetchOnRevision } from "./use-refetch-on-revision";

type Options<Result> = Omit<UseQueryOptions<Result>, "queryKey" | "queryFn" | "enabled"> & {
  enabled?: boolean;
  /** A list's name: the query is read again whenever that list changes. */
  follows?: string;
};

export function queryKeyOf<R extends Route>(route: R, args: Arguments<R>): readonly unknown[] {
  return [route.path, args];
}

export function useApiQuery<R extends Route & { method: "GET" }>(
  route: R,
  args: Arguments<R>,
  { follows, enabled = true, ...options }: Options<ResponseOf<R>> = {},
): UseQueryResult<ResponseOf<R>> {
  const query = useQuery({
    ...options,
    enabled,
    queryKey: queryKeyOf(route, args),
    queryFn: ({ signal }) => call(route, args, signal),
  });

  useRefetchOnRevision(useRevision(follows), query, enabled);
  return query;
}
