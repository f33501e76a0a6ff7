import { useIsMutating, useMutation, useQueryClient } from "@tanstack/react-query";
import type { ResponseOf, Arguments, Route } from "@/lib/api/route";
import { call } from "./call";
import { revisionsQuery } from "./revisions";

interface Options<Result> {
  /** The record that is written. Writes to it are sent one after another, in order. */
  subject: string;
  /**
   * Names the write. A second one with the same purpose, from any component, is dropped while the
   * first is in flight.
   */
  purpose: string;
  onResponse?: (result: Result) => Promise<void>;
}

export interface ApiMutation<R extends Route> {
  /** Returns null without sending if the same write is in flight. Unmounting does not cancel it. */
  send: (args: Arguments<R>) => Promise<ResponseOf<R> | null>;
  isBusy: boolean;
}

export function useApiMutation<R extends Route>(
  route: R,
  { subject, purpose, onResponse }: Options<ResponseOf<R>>,
): ApiMutation<R> {
  const client = useQueryClient();
  const mutationKey = [subject, purpose];
  const { mutateAsync } = useMutation({
    mutationKey,
    scope: { id: subject },
    mutationFn: (args: Arguments<R>) => call(route, args),
    onSuccess: onResponse,
    onSettled: () => void client.query(revisionsQuery).catch(() => undefined),
  });
  return {
    send: async (args) => (client.isMutating({ mutationKey }) > 0 ? null : mutateAsync(args)),
    isBusy: useIsMutating({ mutationKey }) > 0,
  };
}
