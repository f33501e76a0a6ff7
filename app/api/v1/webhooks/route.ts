import { addWebhook, listWebhooks } from "@/lib/api/notifications/webhooks";
import { handle } from "@/lib/server/core/http/handle";
import { allWebhooks, createWebhook } from "@/lib/server/notifications/webhooks";

export const GET = handle(listWebhooks, async (context) => ({ items: await allWebhooks(context) }));

export const POST = handle(addWebhook, (context, { body }) => createWebhook(context, body));
