import { createHmac } from "node:crypto";
import type { StoredWebhook } from "@/lib/db/notifications/webhooks";
import type { PostFormat } from "@/lib/model/notifications/webhook";
import { isProblem } from "@/lib/model/problem";
import { shortened } from "@/lib/model/text/words";
import { SECOND } from "@/lib/model/time/time";
import type { Services } from "@/lib/server/core/services";
import { Network, type RawResponse } from "@/lib/upstream/exchange";
import { retryAfterMs } from "@/lib/upstream/response";
import { guardedLookup } from "./address-guard";
import type { Message } from "./message";
import { decryptSecrets } from "./webhook-secrets";

const OPEN = "Open in Parapet";

function slack({ title, lines, url }: Message): object {
  const plain = (text: string, max: number): object => ({
    type: "plain_text",
    text: shortened(text, max),
    emoji: false,
  });
  const link = {
    type: "mrkdwn",
    text: `<${url.replaceAll("&", "&amp;")}|${OPEN}>`,
    verbatim: true,
  };
  return {
    text: title,
    mrkdwn: false,
    unfurl_links: false,
    blocks: [
      { type: "header", text: plain(title, 150) },
      { type: "section", text: plain(lines.join("\n"), 3_000) },
      { type: "context", elements: [link] },
    ],
  };
}

function teams({ title, lines, url }: Message): object {
  // A TextBlock would be read as Markdown, and a TextRun is not.
  const paragraph = (text: string, style: object = {}): object => ({
    type: "RichTextBlock",
    inlines: [{ type: "TextRun", text, ...style }],
  });
  const content = {
    type: "AdaptiveCard",
    version: "1.4",
    body: [
      paragraph(title, { weight: "Bolder", size: "Medium" }),
      ...lines.map((line) => paragraph(line)),
    ],
    actions: [{ type: "Action.OpenUrl", title: OPEN, url }],
  };
  return {
    type: "message",
    attachments: [{ contentType: "application/vnd.microsoft.card.adaptive", content }],
  };
}

function json({ lines, ...message }: Message, id: string): object {
  return { id, ...message, text: lines.join("\n") };
}

/** Text goes only into elements that are not parsed as markup. */
const formats: Record<PostFormat, (message: Message, deliveryId: string) => object> = {
  slack,
  teams,
  json,
};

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
  format: PostFormat,
  deliveryId: string,
  message: Message,
): Promise<Attempt> {
  const network = new Network({ lookup: guardedLookup });
  try {
    const { url, signingSecret } = decryptSecrets(cipher, webhook);
    const body = JSON.stringify(formats[format](message, deliveryId));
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
