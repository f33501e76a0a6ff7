import { listActions, requestActionInAccounts } from "@/lib/api/actions";
import { servedActions } from "@/lib/server/actions/lists";
import { planOnAccounts } from "@/lib/server/actions/plans";
import { handle, handleList } from "@/lib/server/core/http/handle";
import { requestOnce } from "@/lib/server/core/operations/request";

export const GET = handleList(listActions, servedActions);

export const POST = handle(requestActionInAccounts, (context, input) =>
  requestOnce(context, input, () => planOnAccounts(context, input.body.accounts, input.body)),
);
