import { useQuery, type UseQueryOptions, type UseQueryResult } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import type { AnswerOf, Arguments, Route } from "@/lib/api/route";
import { call } from "./call";
import { useRevision } from "./revisions";

type Options<Answer> = Omit<UseQueryOptions<Answer>, "queryKey" | "queryFn" | "enabled"> & {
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
  { follows, enabled = true, ...options }: Options<AnswerOf<R>> = {},
): UseQueryResult<AnswerOf<R>> {
  const query = useQuery({
    ...options,
    enabled,
    queryKey: queryKeyOf(route, args),
    queryFn: ({ signal }) => call(route, args, signal),
  });

  // A read under way is neither cancelled, which could starve it, nor trusted to hold the change.
  const { isFetching, refetch } = query;
  const revision = useRevision(follows);
  const followed = useRef(revision);
  useEffect(() => {
    if (!enabled || isFetching || followed.current === revision) return;
    followed.current = revision;
    void refetch();
  }, [enabled, isFetching, refetch, revision]);

  return query;
}
