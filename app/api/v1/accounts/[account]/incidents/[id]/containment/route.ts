import { previewContainment, requestContainment } from "@/lib/api/containment";
import { offerContainment } from "@/lib/server/containment/offer";
import { planContainment } from "@/lib/server/containment/plan";
import { handle } from "@/lib/server/core/http/handle";
import { requestOnce } from "@/lib/server/core/operations/request";

export const GET = handle(previewContainment, (context, { params }) =>
  offerContainment(context, params),
);

export const POST = handle(requestContainment, (context, input) =>
  requestOnce(context, input, () => planContainment(context, input.params, input.body)),
);
