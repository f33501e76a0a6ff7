import { useIsMutating, useMutation, useQueryClient } from "@tanstack/react-query";
import type { AnswerOf, Arguments, Route } from "@/lib/api/route";
import { call } from "./call";
import { revisionsQuery } from "./revisions";

interface Options<Answer> {
  /** Names what is written. While one write to it is under way, from anywhere, no other starts. */
  subject: string;
  onAnswer?: (answer: Answer) => Promise<void>;
}

export interface ApiMutation<R extends Route> {
  /** Answers null, and sends nothing, if the subject is busy. Outlives its component. */
  send: (args: Arguments<R>) => Promise<AnswerOf<R> | null>;
  isBusy: boolean;
}

export function useApiMutation<R extends Route>(
  route: R,
  { subject, onAnswer }: Options<AnswerOf<R>>,
): ApiMutation<R> {
  const client = useQueryClient();
  const mutationKey = [subject];
  const { mutateAsync } = useMutation({
    mutationKey,
    mutationFn: (args: Arguments<R>) => call(route, args),
    onSuccess: onAnswer,
    onSettled: () => void client.query(revisionsQuery).catch(() => undefined),
  });
  return {
    send: async (args) => (client.isMutating({ mutationKey }) > 0 ? null : mutateAsync(args)),
    isBusy: useIsMutating({ mutationKey }) > 0,
  };
}
