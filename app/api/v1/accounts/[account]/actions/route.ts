import { listAccountActions, requestAccountAction } from "@/lib/api/actions";
import { accountActions } from "@/lib/server/actions/lists";
import { planOnAccount } from "@/lib/server/actions/plans";
import { handle } from "@/lib/server/core/http/handle";
import { requestOnce } from "@/lib/server/core/operations/request";

export const GET = handle(listAccountActions, (context, { params, query }) =>
  accountActions(context, params.account, query),
);

export const POST = handle(requestAccountAction, (context, input) =>
  requestOnce(context, input, () => planOnAccount(context, input.params.account, input.body)),
);
