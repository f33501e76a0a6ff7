import { discoverAccounts } from "@/lib/api/connections";
import { findAccountsNow } from "@/lib/server/connections/changes";
import { handle } from "@/lib/server/core/http/handle";

export const POST = handle(discoverAccounts, (context, { params }) =>
  findAccountsNow(context, params.id),
);
