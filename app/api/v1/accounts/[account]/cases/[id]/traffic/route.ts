import { getCaseTraffic } from "@/lib/api/cases/traffic";
import { trafficOf } from "@/lib/server/cases/traffic";
import { handle } from "@/lib/server/core/http/handle";

export const GET = handle(getCaseTraffic, async ({ db }, { params }) => ({
  items: await trafficOf(db, params),
}));
