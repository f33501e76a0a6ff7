import { listClosable } from "@/lib/api/rules";
import { handle } from "@/lib/server/core/http/handle";
import { closableNow } from "@/lib/server/rules/preview";

export const POST = handle(listClosable, (context, { body }) => closableNow(context, body));
