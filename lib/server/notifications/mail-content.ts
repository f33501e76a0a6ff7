import { noticeKinds, summaryOf, type Notice } from "@/lib/model/notifications/notice";
import type { MailContent } from "@/lib/server/core/mail/layout";

const OPEN = "Open in Parapet";

/** The words of a notice that spans accounts may name any of them, so they stay in Parapet. */
function wordsOf({ subject, event, title, text }: Notice): { title: string; text: string } {
  if (subject.account !== null) return { title, text };
  return {
    title: noticeKinds[event].label,
    text: "It may concern several accounts, so its details are shown only in Parapet.",
  };
}

function inAccount(path: string, account: string | null): string {
  if (account === null) return path;
  return `${path}${path.includes("?") ? "&" : "?"}account=${encodeURIComponent(account)}`;
}

/** The notices are all of one account, or all span accounts. */
export function mailAbout(notices: [Notice, ...Notice[]], origin: string): MailContent {
  const [first] = notices;
  const { account } = first.subject;
  const suffix = account === null ? "" : ` (${first.accountNames})`;
  const accountLine = account === null ? [] : [`Account: ${first.accountNames}`];
  if (notices.length === 1) {
    const { title, text } = wordsOf(first);
    const label = first.event === "requestWaiting" ? "Review the request" : OPEN;
    return {
      subject: title + suffix,
      ticket: first.ticket,
      heading: title,
      paragraphs: [text, ...accountLine],
      link: { label, url: origin + first.path },
    };
  }
  const { title, path } = summaryOf(notices);
  return {
    subject: title + suffix,
    heading: title,
    paragraphs: accountLine,
    items: notices.map((notice) => ({ ...wordsOf(notice), url: origin + notice.path })),
    link: { label: OPEN, url: origin + inAccount(path, account) },
  };
}

export function testMail(name: string, by: string, origin: string): MailContent {
  return {
    subject: "A test from Parapet",
    heading: "A test from Parapet",
    paragraphs: [`${by} is testing the destination ${name}. Nothing has happened.`],
    link: { label: OPEN, url: `${origin}/settings/notifications` },
  };
}
