import { getCase, updateCase } from "@/lib/api/cases/cases";
import { changeCase } from "@/lib/server/cases/changes";
import { caseDetailOf } from "@/lib/server/cases/detail";
import { handle } from "@/lib/server/core/http/handle";

export const GET = handle(getCase, (context, { params }) => caseDetailOf(context, params));

export const PATCH = handle(updateCase, (context, { params, body }) =>
  changeCase(context, params, body),
);
