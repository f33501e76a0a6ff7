import { useQueryClient } from "@tanstack/react-query";
import { toast } from "sonner";
import { getMe, type Me } from "@/lib/api/people/me";
import { changePreferences } from "@/lib/api/people/profile";
import type { Preferences } from "@/lib/model/people/preferences";
import { call } from "./call";
import { useMe } from "./me";
import { queryKeyOf } from "./use-api-query";
import { useOptimisticSave } from "./use-optimistic-save";

export function usePreferences(): [Preferences, (choice: Partial<Preferences>) => void] {
  const client = useQueryClient();
  const { shown, save } = useOptimisticSave(
    "preferences",
    useMe().preferences,
    async (body: Partial<Preferences>) => {
      const preferences = await call(changePreferences, { body });
      client.setQueryData<Me>(queryKeyOf(getMe, {}), (me) => me && { ...me, preferences });
    },
    ({ message }) => toast.error("Your choice was not saved", { description: message }),
  );
  return [shown, save];
}
