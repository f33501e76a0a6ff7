import { html } from "hono/html";
import { htmlPage, type Markup } from "@/simulator/http/page";
import type { Mailbox, ReceivedMail } from "./mailbox";

/** Only a line that is an address on this machine becomes a link. */
const LOCAL_LINK = /^http:\/\/(?:localhost|127\.0\.0\.1):\d+\/\S*$/;

function line(text: string): Markup {
  return LOCAL_LINK.test(text)
    ? html`<a href="${text}" target="_blank" rel="noreferrer">${text}</a><br />`
    : html`${text}<br />`;
}

function mailSection({ at, to, subject, text }: ReceivedMail): Markup {
  const paragraphs = text.trim().split(/\n{2,}/);
  return html`<section aria-label="${subject}">
    <h2>${subject}</h2>
    <p class="quiet">To ${to.join(", ")}, at ${at.toISOString().slice(11, 19)} UTC</p>
    ${paragraphs.map((paragraph) => html`<p>${paragraph.split("\n").map(line)}</p>`)}
  </section>`;
}

/** Shows each mail's plain text. Its HTML never reaches the page. */
export function mailboxPage({ received }: Mailbox): Promise<Response> {
  const empty = html`<section>
    No mail yet. In Parapet, open Settings › Notifications and press Send a test.
  </section>`;
  return htmlPage({
    title: "Mailbox",
    content: html`<p id="lost" role="alert" hidden>The simulator does not answer.</p>
      <div id="mail" data-live>${received.length > 0 ? received.map(mailSection) : empty}</div>`,
  });
}
