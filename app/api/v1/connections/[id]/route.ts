import { changeConnection, deleteConnection } from "@/lib/api/connections";
import { editConnection, removeConnection } from "@/lib/server/connections/changes";
import { handle } from "@/lib/server/core/http/handle";

export const PATCH = handle(changeConnection, (context, { params, body }) =>
  editConnection(context, params.id, body),
);

export const DELETE = handle(deleteConnection, (context, { params }) =>
  removeConnection(context, params.id),
);
