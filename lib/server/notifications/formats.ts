// Text goes only into elements that are not parsed as markup.
import type { WebhookFormat } from "@/lib/model/notifications/webhook";
import { shortened } from "@/lib/model/text/words";
import type { Message } from "./message";

const OPEN = "Open in Parapet";

function slack({ title, lines, url }: Message): object {
  const plain = (text: string, most: number): object => ({
    type: "plain_text",
    text: shortened(text, most),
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

export const formats: Record<WebhookFormat, (message: Message, deliveryId: string) => object> = {
  slack,
  teams,
  json,
};
