import { getCase } from "@/lib/api/cases";
import { caseDetailOf } from "@/lib/server/cases/detail";
import { handle } from "@/lib/server/core/http/handle";

export const GET = handle(getCase, (context, { params }) => caseDetailOf(context, params));
