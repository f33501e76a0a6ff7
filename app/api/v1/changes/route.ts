import { listChanges } from "@/lib/api/team";
import { handle } from "@/lib/server/http/handle";
import { pendingChanges } from "@/lib/server/people/changes";

export const GET = handle(listChanges, async (context) => ({
  items: await pendingChanges(context),
}));
