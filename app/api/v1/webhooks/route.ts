import { addWebhook, listWebhooks } from "@/lib/api/webhooks";
import { handle } from "@/lib/server/http/handle";
import { allWebhooks, createWebhook } from "@/lib/server/notifications/webhooks";

export const GET = handle(listWebhooks, async (context) => ({ items: await allWebhooks(context) }));

export const POST = handle(addWebhook, (context, { body }) => createWebhook(context, body));
