import { recordVisit } from "@/lib/api/overview";
import { handle } from "@/lib/server/core/http/handle";
import { visitOverview } from "@/lib/server/overview/since";

export const POST = handle(recordVisit, visitOverview);
