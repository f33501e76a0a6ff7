import { tickCaseStep } from "@/lib/api/cases/response";
import { tickStep } from "@/lib/server/cases/ticks";
import { handle } from "@/lib/server/core/http/handle";

export const PATCH = handle(tickCaseStep, (context, { params, body }) =>
  tickStep(context, params, body),
);
