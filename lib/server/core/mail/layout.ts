// The one layout of Parapet's mail, as plain text and as HTML. It loads nothing from anywhere.
import { ticketReference } from "@/lib/model/cases/case";
import { defang } from "@/lib/model/text/defang";
import { normalize } from "@/lib/model/text/normalize";

export interface Mail {
  subject: string;
  text: string;
  html: string;
  attachments?: { filename: string; contentType: string; content: Buffer }[];
}

interface Link {
  label: string;
  /** Parapet's own. */
  url: string;
}

/** Every string but a link's address may hold text from the vendor or from people. */
export interface MailContent {
  subject: string;
  /** Begins the subject as it is, so that a ticket system finds it. See `ticketReference`. */
  ticket?: string | undefined;
  /** Must begin with Parapet's own words: ticket systems read commands on the first line. */
  heading: string;
  paragraphs: string[];
  items?: { title: string; text: string; url: string }[];
  /** None in mail to customers, who cannot open Parapet. */
  link?: Link;
}

/** What ticket systems and mail programs would obey, beyond what `defang` breaks up. */
const mailRules: [RegExp, string][] = [
  // #T=30 and Ticket#123
  [/#/g, "♯"],
  // !!Status:Closed!!
  [/!(?=!)/g, "! "],
  // [ID: 123]
  [/\[/g, "("],
  [/\]/g, ")"],
  // An encoded word, which a subject's reader would decode into anything.
  [/=\?/g, "= ?"],
];

function inert(text: string): string {
  const plain = normalize(text, "NFKC");
  return defang(mailRules.reduce((result, [found, safe]) => result.replace(found, safe), plain));
}

/** A record's id comes from the vendor, and `encodeURIComponent` leaves these characters alone. */
function inertUrl(url: string): string {
  const { origin } = new URL(url);
  const encode = (character: string): string => `%${character.charCodeAt(0).toString(16)}`;
  return origin + url.slice(origin.length).replace(/[!'()]|(?<=\d)\./g, encode);
}

function escaped(text: string): string {
  return text
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;")
    .replaceAll('"', "&quot;");
}

function asText({ heading, paragraphs, items = [], link }: MailContent): string {
  const blocks = [
    ...[heading, ...paragraphs].map(inert),
    ...items.map(({ title, text, url }) => `${inert(title)}\n${inert(text)}\n${inertUrl(url)}`),
    ...(link ? [`${inert(link.label)}:\n${inertUrl(link.url)}`] : []),
  ];
  return `${blocks.join("\n\n")}\n`;
}

const styles = {
  body: "max-width:36em;margin:0 auto;padding:16px;font:16px/1.5 system-ui,Arial,sans-serif;overflow-wrap:anywhere",
  heading: "margin:0 0 12px;font-size:20px;line-height:1.3",
  button:
    "display:inline-block;padding:12px 20px;border-radius:6px;background:rgb(29,79,196);color:white;font-weight:600;text-decoration:none",
};

function asHtml({ heading, paragraphs, items = [], link }: MailContent): string {
  const words = (text: string): string => escaped(inert(text));
  const href = (url: string): string => `href="${escaped(inertUrl(url))}"`;
  return [
    '<!doctype html><html lang="en"><head><meta charset="utf-8">',
    '<meta name="viewport" content="width=device-width, initial-scale=1"></head>',
    `<body><div style="${styles.body}">`,
    `<h1 style="${styles.heading}">${words(heading)}</h1>`,
    ...paragraphs.map((text) => `<p>${words(text)}</p>`),
    ...items.map(
      ({ title, text, url }) => `<p><a ${href(url)}>${words(title)}</a><br>${words(text)}</p>`,
    ),
    ...(link
      ? [`<p><a ${href(link.url)} style="${styles.button}">${words(link.label)}</a></p>`]
      : []),
    "</div></body></html>",
  ].join("\n");
}

export function layOut(content: MailContent): Mail {
  const ticket = ticketReference.safeParse(content.ticket).data;
  const subject = (ticket === undefined ? "" : `${ticket} `) + inert(content.subject);
  return { subject, text: asText(content), html: asHtml(content) };
}
