import { addAcceptedRisk, listAcceptedRisksOfAccount } from "@/lib/api/risk/fixes";
import { handle } from "@/lib/server/core/http/handle";
import { serveList } from "@/lib/server/core/lists/serve-list";
import { acceptRisk, servedAcceptedRisks } from "@/lib/server/patches/accepted-risks";

export const GET = handle(listAcceptedRisksOfAccount, (context, { params, query }) =>
  serveList(context, servedAcceptedRisks, { ...query, account: params.account }),
);

export const POST = handle(addAcceptedRisk, (context, { params, body }) =>
  acceptRisk(context, params.account, body),
);
