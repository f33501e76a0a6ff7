import { randomBytes } from "node:crypto";
import { z } from "zod";
import { fromJson } from "@/lib/db/engine/columns";
import type { StoredWebhook } from "@/lib/db/notifications/webhooks";
import type { SecretCipher } from "@/lib/server/core/secret-cipher";

const secrets = z.object({ url: z.string(), signingSecret: z.string().optional() });
export type WebhookSecrets = z.infer<typeof secrets>;

export function newSigningSecret(): string {
  return randomBytes(32).toString("base64url");
}

export function encryptSecrets(cipher: SecretCipher, id: string, plain: WebhookSecrets): string {
  return cipher.seal(JSON.stringify(plain), `webhook:${id}`);
}

export function decryptSecrets(
  cipher: SecretCipher,
  { id, sealedSecrets }: StoredWebhook,
): WebhookSecrets {
  return fromJson(secrets, cipher.open(sealedSecrets, `webhook:${id}`));
}
