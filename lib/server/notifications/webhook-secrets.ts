import { randomBytes } from "node:crypto";
import { z } from "zod";
import { fromJson } from "@/lib/db/engine/columns";
import type { StoredWebhook } from "@/lib/db/notifications/webhooks";
import type { Sealer } from "@/lib/server/core/secret-cipher";

const secrets = z.object({ url: z.string(), signingSecret: z.string().optional() });
export type WebhookSecrets = z.infer<typeof secrets>;

export function newSigningSecret(): string {
  return randomBytes(32).toString("base64url");
}

export function sealSecrets(sealer: Sealer, id: string, plain: WebhookSecrets): string {
  return sealer.seal(JSON.stringify(plain), `webhook:${id}`);
}

export function openSecrets(sealer: Sealer, { id, sealedSecrets }: StoredWebhook): WebhookSecrets {
  return fromJson(secrets, sealer.open(sealedSecrets, `webhook:${id}`));
}
