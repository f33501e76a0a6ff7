import { listAllLicences } from "@/lib/api/reports/licences";
import { handle } from "@/lib/server/core/http/handle";
import { serveList } from "@/lib/server/core/lists/serve-list";
import { servedLicences } from "@/lib/server/reports/licences";

export const GET = handle(listAllLicences, async (context, { query }) =>
  serveList(context, await servedLicences(context), query),
);
