import { getAccountRanking } from "@/lib/api/overview";
import { handle } from "@/lib/server/core/http/handle";
import { rankAccounts } from "@/lib/server/overview/account-ranking";

export const GET = handle(getAccountRanking, (context, { query }) =>
  rankAccounts(context, query.account),
);
