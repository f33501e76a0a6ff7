import { useMutation, useQueryClient } from "@tanstack/react-query";
import { toast } from "sonner";
import { getMe, type Me } from "@/lib/api/people";
import { changePreferences } from "@/lib/api/profile";
import type { Preferences } from "@/lib/model/preferences";
import { call } from "./call";
import { useMe } from "./me";
import { queryKeyOf } from "./use-api-query";

export function usePreferences(): [Preferences, (choice: Partial<Preferences>) => void] {
  const client = useQueryClient();
  const { mutate } = useMutation({
    scope: { id: "preferences" },
    mutationFn: (body: Partial<Preferences>) => call(changePreferences, { body }),
    onSuccess: (preferences) =>
      client.setQueryData<Me>(queryKeyOf(getMe, {}), (me) => me && { ...me, preferences }),
    onError: ({ message }) => toast.error("Your choice was not saved", { description: message }),
  });
  return [useMe().preferences, mutate];
}
