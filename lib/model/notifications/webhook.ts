import { z } from "zod";
import { upstreamUrl } from "@/lib/model/connections/connection";
import { isoTime } from "@/lib/model/lists/list";
import { accountScope } from "@/lib/model/people/people";
import { mailAddress } from "./mail";
import { noticeEvent, type NoticeEvent } from "./notice";

const postFormat = z.enum(["slack", "teams", "json"]);
export type PostFormat = z.infer<typeof postFormat>;

export const webhookFormat = z.enum([...postFormat.options, "email"]);
export type WebhookFormat = z.infer<typeof webhookFormat>;

export const formatLabels: Record<WebhookFormat, string> = {
  slack: "Slack",
  teams: "Microsoft Teams",
  json: "Signed JSON",
  email: "E-mail",
};

const choices = {
  name: z.string().trim().min(1, "is empty").max(100, "is longer than 100 characters"),
  url: upstreamUrl.max(2_048, "is longer than 2,048 characters"),
  to: z
    .array(mailAddress, {
      error: ({ input }) =>
        input === undefined ? undefined : "must be a list of e-mail addresses",
    })
    .min(1, "needs at least one address")
    .max(50, "has more than 50 addresses")
    .overwrite((addresses) => [...new Set(addresses)]),
  events: z.array(noticeEvent).min(1, "needs at least one event").max(20),
  accounts: accountScope.refine((scope) => scope.length > 0, "needs at least one account"),
};

const { to, url, ...shared } = choices;
const accounts = shared.accounts.default("all");

/** Fixed, so that a script's receiver gets no new event until the script chooses it. */
const defaultWebhookEvents: NoticeEvent[] = [
  "criticalIncident",
  "requestWaiting",
  "isolationDue",
  "scheduleFailed",
  "syncStopped",
];

export const webhookInput = z.discriminatedUnion(
  "format",
  [
    z.strictObject({
      name: shared.name,
      url,
      format: postFormat,
      events: shared.events.default(defaultWebhookEvents),
      accounts,
    }),
    z.strictObject({
      name: shared.name.default("E-mail"),
      to,
      format: z.literal("email"),
      events: shared.events.default(noticeEvent.options),
      accounts,
    }),
  ],
  {
    error: (issue) =>
      "discriminator" in issue ? "must be slack, teams, json or email" : undefined,
  },
);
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

export const loss = z.object({ timestamp: isoTime, detail: z.string() }).meta({ id: "Loss" });
export type Loss = z.infer<typeof loss>;

export const webhookSettings = z.object({
  name: z.string(),
  format: webhookFormat,
  host: z
    .string()
    .describe("The rest of the address is a secret. For e-mail, the first recipient's domain"),
  to: z.array(z.string()).optional().describe("The recipients of e-mail"),
  events: z.array(noticeEvent),
  accounts: accountScope,
});
export type WebhookSettings = z.infer<typeof webhookSettings>;

export const webhook = webhookSettings
  .extend({
    id: z.string(),
    lastResult: deliveryResult.nullable(),
    lastLoss: loss
      .nullable()
      .describe("The last message that was refused or given up, until a test arrives"),
    queued: z.number().optional().describe("For e-mail, the mails that wait to be sent"),
    signingSecret: z.string().optional().describe("Only in the answer that made it"),
  })
  .meta({ id: "Webhook" });
export type Webhook = z.infer<typeof webhook>;
