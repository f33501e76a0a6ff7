import { getSync, startSync } from "@/lib/api/sync";
import { handle } from "@/lib/server/core/http/handle";
import { syncNow, syncReport } from "@/lib/server/core/sync/report";

export const GET = handle(getSync, (context, { query }) =>
  syncReport(context, query.account, query.resource),
);

export const POST = handle(startSync, async (context, { query }) => {
  await context.note({ account: query.account ?? null, target: query.list ?? "everything" });
  return syncNow(context, query);
});
