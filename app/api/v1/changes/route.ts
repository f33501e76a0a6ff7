import { listChanges } from "@/lib/api/people/people";
import { handle } from "@/lib/server/core/http/handle";
import { pendingChanges } from "@/lib/server/people/changes";

export const GET = handle(listChanges, async (context) => ({
  items: await pendingChanges(context),
}));
