import { testWebhook } from "@/lib/api/notifications/webhooks";
import { handle } from "@/lib/server/core/http/handle";
import { tryWebhook } from "@/lib/server/notifications/webhooks";

export const POST = handle(testWebhook, (context, { params }) => tryWebhook(context, params.id));
