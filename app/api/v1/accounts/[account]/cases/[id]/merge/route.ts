import { mergeCase } from "@/lib/api/cases/cases";
import { mergeWith } from "@/lib/server/cases/membership";
import { handle } from "@/lib/server/core/http/handle";

export const POST = handle(mergeCase, (context, { params, body }) =>
  mergeWith(context, params, body.case),
);
