import { createHmac } from "node:crypto";
import type { StoredWebhook } from "@/lib/db/notifications/webhooks";
import { isProblem } from "@/lib/model/problem";
import { SECOND } from "@/lib/model/time/time";
import type { Services } from "@/lib/server/core/services";
import { Network, type RawResponse } from "@/lib/upstream/exchange";
import { retryAfterMs } from "@/lib/upstream/response";
import { guardedLookup } from "./address-guard";
import { formats } from "./formats";
import type { Message } from "./message";
import { openSecrets } from "./webhook-secrets";

const ANSWER_WITHIN = 10 * SECOND;

/** `detail` never holds the receiver's own words, which may repeat the address. */
export interface Attempt {
  outcome: "delivered" | "refused" | "passing";
  detail: string;
  retryAfterMs?: number | undefined;
}

function attemptOf({ status, retryAfter }: RawResponse): Attempt {
  const detail = `The receiver answered ${status}.`;
  if (status < 300) return { outcome: "delivered", detail };
  if (status < 400)
    return { outcome: "refused", detail: `${detail} Parapet never follows a redirect.` };
  if (status < 500 && status !== 408 && status !== 429)
    return { outcome: "refused", detail: `${detail} Check the address.` };
  return { outcome: "passing", detail, retryAfterMs: retryAfterMs(retryAfter) };
}

function signatureHeaders(secret: string, body: string, now: number): Record<string, string> {
  const timestamp = String(Math.floor(now / SECOND));
  const digest = createHmac("sha256", secret).update(`${timestamp}.${body}`).digest("hex");
  return { "Parapet-Timestamp": timestamp, "Parapet-Signature": `sha256=${digest}` };
}

/** Sends a message once. */
export async function post(
  { cipher, now, settings }: Services,
  webhook: StoredWebhook,
  deliveryId: string,
  message: Message,
): Promise<Attempt> {
  const network = new Network({ lookup: guardedLookup });
  try {
    const { url, signingSecret } = openSecrets(cipher, webhook);
    const body = JSON.stringify(formats[webhook.settings.format](message, deliveryId));
    const headers = {
      "Content-Type": "application/json",
      "User-Agent": "Parapet",
      "Parapet-Delivery": deliveryId,
      ...(signingSecret && signatureHeaders(signingSecret, body, now())),
    };
    const signal = AbortSignal.timeout(Math.min(ANSWER_WITHIN, settings.upstreamTimeoutMs));
    return attemptOf(
      await network.exchange({
        method: "POST",
        url: new URL(url),
        headers,
        body,
        signal,
        peer: "the receiver",
      }),
    );
  } catch (error) {
    if (!isProblem(error)) throw error;
    return { outcome: "passing", detail: error.message };
  } finally {
    await network.close();
  }
}
