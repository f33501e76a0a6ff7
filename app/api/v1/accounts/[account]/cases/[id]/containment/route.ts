import { previewCaseContainment, requestCaseContainment } from "@/lib/api/containment";
import { offerCaseContainment, planCaseContainment } from "@/lib/server/cases/containment";
import { handle } from "@/lib/server/core/http/handle";
import { requestOnce } from "@/lib/server/core/operations/request";

export const GET = handle(previewCaseContainment, (context, { params }) =>
  offerCaseContainment(context, params),
);

export const POST = handle(requestCaseContainment, (context, input) =>
  requestOnce(context, input, () => planCaseContainment(context, input.params, input.body)),
);
