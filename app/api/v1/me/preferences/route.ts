import { changePreferences } from "@/lib/api/profile";
import { handle } from "@/lib/server/http/handle";
import { setPreferences } from "@/lib/server/people/profile";

export const PATCH = handle(changePreferences, (context, { body }) =>
  setPreferences(context, body),
);
