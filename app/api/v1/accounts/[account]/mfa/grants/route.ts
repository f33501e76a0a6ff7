import { listAccountGrants, startGrant } from "@/lib/api/grants";
import { handle } from "@/lib/server/http/handle";
import { answerList } from "@/lib/server/lists/answer-list";
import { beginGrant, servedGrants } from "@/lib/server/mfa/grants";

export const GET = handle(listAccountGrants, (context, { params, query }) =>
  answerList(context, servedGrants, { ...query, ...params }),
);

export const POST = handle(startGrant, (context, { params, body }) =>
  beginGrant(context, params.account, body),
);
