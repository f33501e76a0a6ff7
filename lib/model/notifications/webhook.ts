import { z } from "zod";
import { upstreamUrl } from "@/lib/model/connections/connection";
import { isoTime } from "@/lib/model/lists/list";
import { accountScope } from "@/lib/model/people/people";
import { noticeEvent } from "./notice";

export const webhookFormat = z.enum(["slack", "teams", "json"], "must be slack, teams or json");
export type WebhookFormat = z.infer<typeof webhookFormat>;

export const formatLabels: Record<WebhookFormat, string> = {
  slack: "Slack",
  teams: "Microsoft Teams",
  json: "Signed JSON",
};

const choices = {
  name: z.string().trim().min(1, "is empty").max(100, "is longer than 100 characters"),
  url: upstreamUrl.max(2_048, "is longer than 2,048 characters"),
  events: z.array(noticeEvent).min(1, "needs at least one event").max(20),
  accounts: accountScope.refine((scope) => scope.length > 0, "needs at least one account"),
};

export const webhookInput = z.strictObject({
  ...choices,
  format: webhookFormat,
  events: choices.events.default(noticeEvent.options),
  accounts: choices.accounts.default("all"),
});
export type WebhookInput = z.infer<typeof webhookInput>;

export const webhookChange = z
  .strictObject({ ...choices, newSecret: z.boolean().describe("Replaces the signing secret") })
  .partial();
export type WebhookChange = z.infer<typeof webhookChange>;

export const deliveryResult = z
  .object({
    timestamp: isoTime,
    delivered: z.boolean(),
    detail: z.string(),
    retryAt: isoTime.nullable(),
  })
  .meta({ id: "DeliveryResult" });
export type DeliveryResult = z.infer<typeof deliveryResult>;

export const webhookSettings = z.object({
  name: z.string(),
  format: webhookFormat,
  host: z.string().describe("The rest of the address is a secret"),
  events: z.array(noticeEvent),
  accounts: accountScope,
});
export type WebhookSettings = z.infer<typeof webhookSettings>;

export const webhook = webhookSettings
  .extend({
    id: z.string(),
    lastResult: deliveryResult.nullable(),
    signingSecret: z.string().optional().describe("Only in the answer that made it"),
  })
  .meta({ id: "Webhook" });
export type Webhook = z.infer<typeof webhook>;
