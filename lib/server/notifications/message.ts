import {
  summaryOf,
  type Notice,
  type NoticeEvent,
  type NoticeSubject,
} from "@/lib/model/notifications/notice";
import type { AccountScope } from "@/lib/model/people/people";
import { defang } from "@/lib/model/text/defang";
import { formatCount } from "@/lib/model/text/words";

const LISTED_IN_A_SUMMARY = 5;

/** What a webhook says, in any format. Its text is defanged, and `url` is Parapet's own. */
export interface Message {
  event: NoticeEvent | "summary" | "test";
  /** Null in a summary or a test. */
  subject: NoticeSubject | null;
  count: number;
  accounts: AccountScope;
  title: string;
  lines: string[];
  url: string;
}

function summaryMessage(notices: Notice[], origin: string): Message {
  const { title, path } = summaryOf(notices);
  const lines = notices
    .slice(0, LISTED_IN_A_SUMMARY)
    .map((notice) => defang(`${notice.title} (${notice.accountNames})`));
  const unlisted = notices.length - lines.length;
  const scopes = notices.map(({ accounts }) => accounts);
  return {
    event: "summary",
    subject: null,
    count: notices.length,
    accounts: scopes.includes("all") ? "all" : [...new Set(scopes.flat())].sort(),
    title,
    lines: unlisted > 0 ? [...lines, `And ${formatCount(unlisted)} more.`] : lines,
    url: origin + path,
  };
}

export function messageAbout(notices: Notice[], origin: string): Message {
  const [only, ...others] = notices;
  if (!only || others.length > 0) return summaryMessage(notices, origin);
  return {
    event: only.event,
    subject: only.subject,
    count: 1,
    accounts: only.accounts,
    title: defang(only.title),
    lines: [only.text, only.accountNames].filter(Boolean).map(defang),
    url: origin + only.path,
  };
}

export function testMessage(name: string, by: string, origin: string): Message {
  return {
    event: "test",
    subject: null,
    count: 0,
    accounts: [],
    title: "A test from Parapet",
    lines: [defang(`${by} is testing the webhook ${name}. Nothing has happened.`)],
    url: `${origin}/settings/notifications`,
  };
}
