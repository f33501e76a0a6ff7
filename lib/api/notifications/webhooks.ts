import { z } from "zod";
import { route } from "@/lib/api/route";
import { webhook, webhookChange, webhookInput } from "@/lib/model/notifications/webhook";

const permission = "notifications:manage";

export const listWebhooks = route({
  method: "GET",
  path: "/webhooks",
  summary: "The webhooks and e-mail destinations, each with its last result",
  permission,
  response: z.object({ items: z.array(webhook) }),
});

export const addWebhook = route({
  method: "POST",
  path: "/webhooks",
  summary: "Add a webhook or an e-mail destination. The answer holds a signing secret, once",
  permission,
  audit: "webhook.added",
  body: webhookInput,
  response: webhook,
  status: 201,
});

export const editWebhook = route({
  method: "PATCH",
  path: "/webhooks/{id}",
  summary: "Change a webhook",
  permission,
  audit: "webhook.changed",
  body: webhookChange,
  response: webhook,
});

export const deleteWebhook = route({
  method: "DELETE",
  path: "/webhooks/{id}",
  summary: "Delete a webhook, and what it has not yet delivered",
  permission,
  audit: "webhook.deleted",
  response: webhook,
});

export const testWebhook = route({
  method: "POST",
  path: "/webhooks/{id}/test",
  summary: "Send a test message, once. `lastResult` says what came of it",
  permission,
  audit: "webhook.tested",
  response: webhook,
});
