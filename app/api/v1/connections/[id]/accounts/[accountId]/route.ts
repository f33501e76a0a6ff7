import { changeAccount } from "@/lib/api/connections";
import { editAccount } from "@/lib/server/connections/changes";
import { handle } from "@/lib/server/core/http/handle";

export const PATCH = handle(changeAccount, (context, { params, body }) =>
  editAccount(context, params, body),
);
