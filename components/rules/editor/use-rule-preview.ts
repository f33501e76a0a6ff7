import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { previewRule } from "@/lib/api/rules";
import { call } from "@/lib/client/call";
import type { RulePreview } from "@/lib/model/rules/preview";
import type { RuleEffect } from "./rule-draft";

/** A preview with what it is a preview of, which may no longer be what the form holds. */
export interface Previewed {
  effect: RuleEffect;
  preview: RulePreview;
}

export interface LivePreview {
  /** What the person must fill in before there can be a preview. */
  lack: string | false;
  error: Error | null;
  /** The previous one stays on screen while the next is read. */
  shown: Previewed | undefined;
  /** Only a preview of exactly what the form holds. */
  current: RulePreview | undefined;
  refetch: () => Promise<unknown>;
}

function lackOf({ q, accounts, action }: RuleEffect): string | false {
  if (q === "") return "Type a search";
  if (accounts.length === 0) return "Choose an account";
  return action.kind === "notify" && action.webhook === "" && "Choose a destination";
}

/** It needs no delay of its own: the search box passes on what is typed only at a pause. */
export function useRulePreview(effect: RuleEffect): LivePreview {
  const lack = lackOf(effect);
  const { data, error, isPlaceholderData, refetch } = useQuery({
    queryKey: [previewRule.path, effect],
    queryFn: async ({ signal }) => ({
      effect,
      preview: await call(previewRule, { body: effect }, signal),
    }),
    enabled: !lack,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const shown = lack || error ? undefined : data;
  return { lack, error, shown, current: isPlaceholderData ? undefined : shown?.preview, refetch };
}
