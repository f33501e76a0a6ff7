import { getResponseTimes } from "@/lib/api/reports/response-times";
import { handle } from "@/lib/server/core/http/handle";
import { serveResponseTimes } from "@/lib/server/reports/response-times";

export const GET = handle(getResponseTimes, (context, { query }) =>
  serveResponseTimes(context, query),
);
