import { deleteWebhook, editWebhook } from "@/lib/api/notifications/webhooks";
import { handle } from "@/lib/server/core/http/handle";
import { changeWebhook, dropWebhook } from "@/lib/server/notifications/webhooks";

export const PATCH = handle(editWebhook, (context, { params, body }) =>
  changeWebhook(context, params.id, body),
);

export const DELETE = handle(deleteWebhook, (context, { params }) =>
  dropWebhook(context, params.id),
);
