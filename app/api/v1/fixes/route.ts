import { listFixes } from "@/lib/api/risk/fixes";
import { handle } from "@/lib/server/core/http/handle";
import { serveFixes } from "@/lib/server/risk/fixes";

export const GET = handle(listFixes, (context, { query }) => serveFixes(context, query));
