import { getCaseSteps } from "@/lib/api/cases/response";
import { currentSteps } from "@/lib/server/cases/steps";
import { handle } from "@/lib/server/core/http/handle";

export const GET = handle(getCaseSteps, (context, { params }) => currentSteps(context, params));
