import { listAccounts } from "@/lib/api/connections";
import { reachableAccounts } from "@/lib/server/connections/accounts";
import { handle } from "@/lib/server/http/handle";

export const GET = handle(listAccounts, async ({ db, actor }) => ({
  items: (await reachableAccounts(db, actor.scope)).accounts,
}));
