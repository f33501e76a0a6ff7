import { listAccounts } from "@/lib/api/connections";
import { reachableAccounts } from "@/lib/server/core/accounts/accounts";
import { handle } from "@/lib/server/core/http/handle";

export const GET = handle(listAccounts, async ({ db, actor }) => ({
  items: (await reachableAccounts(db, actor.scope)).accounts,
}));
