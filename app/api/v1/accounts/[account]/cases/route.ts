import { createCase } from "@/lib/api/cases/cases";
import { makeCase } from "@/lib/server/cases/membership";
import { handle } from "@/lib/server/core/http/handle";

export const POST = handle(createCase, (context, { params, body }) =>
  makeCase(context, params.account, body),
);
