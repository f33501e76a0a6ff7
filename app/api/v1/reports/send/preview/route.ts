import { reviewReports } from "@/lib/api/reports/reports";
import { handle } from "@/lib/server/core/http/handle";
import { reviewSeveral } from "@/lib/server/reports/sending";

export const POST = handle(reviewReports, async (context, { body }) => ({
  items: await reviewSeveral(context, body.reports),
}));
