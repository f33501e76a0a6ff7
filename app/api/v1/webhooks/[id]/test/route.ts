import { testWebhook } from "@/lib/api/webhooks";
import { handle } from "@/lib/server/http/handle";
import { tryWebhook } from "@/lib/server/notifications/webhooks";

export const POST = handle(testWebhook, (context, { params }) => tryWebhook(context, params.id));
