import { previewRule } from "@/lib/api/rules";
import { handle } from "@/lib/server/core/http/handle";
import { previewOf } from "@/lib/server/rules/preview";

export const POST = handle(previewRule, (context, { body }) => previewOf(context, body));
