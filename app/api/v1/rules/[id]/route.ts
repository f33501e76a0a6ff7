import { deleteRule, editRule, getRule } from "@/lib/api/rules";
import { handle } from "@/lib/server/core/http/handle";
import { changeRule, dropRule } from "@/lib/server/rules/changes";
import { oneRule } from "@/lib/server/rules/reads";

export const GET = handle(getRule, (context, { params }) => oneRule(context, params.id));

export const PATCH = handle(editRule, (context, { params, body }) =>
  changeRule(context, params.id, body),
);

export const DELETE = handle(deleteRule, (context, { params }) => dropRule(context, params.id));
