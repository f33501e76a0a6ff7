import { changePreferences } from "@/lib/api/people/profile";
import { handle } from "@/lib/server/core/http/handle";
import { setPreferences } from "@/lib/server/people/profile";

export const PATCH = handle(changePreferences, (context, { body }) =>
  setPreferences(context, body),
);
