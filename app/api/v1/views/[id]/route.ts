import { deleteView } from "@/lib/api/views";
import { handle } from "@/lib/server/core/http/handle";
import { deleteSavedView } from "@/lib/server/views/views";

export const DELETE = handle(deleteView, (context, { params }) =>
  deleteSavedView(context, params.id),
);
