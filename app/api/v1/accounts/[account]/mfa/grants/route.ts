import { listAccountGrants, startGrant } from "@/lib/api/mfa/grants";
import { handle } from "@/lib/server/core/http/handle";
import { serveList } from "@/lib/server/core/lists/serve-list";
import { beginGrant, servedGrants } from "@/lib/server/mfa/grants";

export const GET = handle(listAccountGrants, (context, { params, query }) =>
  serveList(context, servedGrants, { ...query, ...params }),
);

export const POST = handle(startGrant, (context, { params, body }) =>
  beginGrant(context, params.account, body),
);
