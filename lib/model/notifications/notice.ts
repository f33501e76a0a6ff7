import { z } from "zod";
import { isoTime } from "@/lib/model/lists/list";
import { accountScope, type Permission } from "@/lib/model/people/people";
import { counted } from "@/lib/model/text/words";

export const noticeEvent = z.enum([
  "criticalIncident",
  "requestWaiting",
  "isolationDue",
  "scheduleFailed",
  "syncStopped",
  "targetMissed",
  "caseOpened",
  "ruleFired",
  "ruleStopped",
  "watchlistHit",
  "flawExploited",
]);
export type NoticeEvent = z.infer<typeof noticeEvent>;

interface NoticeKind {
  label: string;
  noun: [one: string, many: string];
  /** The permission needed to receive it. */
  permission: Permission;
  /** The page that lists several of them. */
  listPath: string;
}

export const noticeKinds: Record<NoticeEvent, NoticeKind> = {
  criticalIncident: {
    label: "A new critical incident",
    noun: ["critical incident", "critical incidents"],
    permission: "incidents:read",
    listPath: "/incidents?q=severity%3Acritical+-status%3Aclosed",
  },
  requestWaiting: {
    label: "A request that waits for approval",
    noun: ["waiting request", "waiting requests"],
    permission: "operations:approve",
    listPath: "/operations?q=state%3AawaitingApproval",
  },
  isolationDue: {
    label: "An isolation that is due to end",
    noun: ["due isolation", "due isolations"],
    permission: "operations:request",
    listPath: "/devices/isolated",
  },
  scheduleFailed: {
    label: "A schedule that failed or was missed",
    noun: ["failed schedule run", "failed schedule runs"],
    permission: "schedules:manage",
    listPath: "/tasks/schedules",
  },
  syncStopped: {
    label: "A sync that has stopped",
    noun: ["stopped sync", "stopped syncs"],
    permission: "incidents:read",
    listPath: "/",
  },
  targetMissed: {
    label: "An incident that was not acknowledged or closed in time",
    noun: ["missed target", "missed targets"],
    permission: "incidents:read",
    listPath: "/incidents?q=due%3Aoverdue&sort=dueAt",
  },
  caseOpened: {
    label: "A new case, in place of each of its critical incidents",
    noun: ["case", "cases"],
    permission: "incidents:read",
    listPath: "/cases",
  },
  ruleFired: {
    label: "A containment by a rule",
    noun: ["action by a rule", "actions by rules"],
    permission: "incidents:read",
    listPath: "/rules",
  },
  watchlistHit: {
    label: "A new hit on a watchlist",
    noun: ["watchlist with hits", "watchlists with hits"],
    permission: "incidents:read",
    listPath: "/watchlists",
  },
  flawExploited: {
    label: "An unpatched flaw that CISA newly lists as exploited",
    noun: ["report of exploited flaws", "reports of exploited flaws"],
    permission: "risk:read",
    listPath: "/patches/by-cve?q=exploited%3Atrue",
  },
  ruleStopped: {
    label: "A rule that is about to end, or cannot do its work",
    noun: ["rule that needs attention", "rules that need attention"],
    permission: "rules:manage",
    listPath: "/rules",
  },
};

export const noticeSubject = z
  .object({
    type: z.enum([
      "incident",
      "case",
      "device",
      "operation",
      "schedule",
      "rule",
      "watchlist",
      "peopleChange",
      "exploitedList",
      "account",
    ]),
    account: z.string().nullable().describe("Null if it spans several accounts"),
    id: z.string(),
  })
  .meta({ id: "NoticeSubject" });
export type NoticeSubject = z.infer<typeof noticeSubject>;

export const notice = z
  .object({
    event: noticeEvent,
    subject: noticeSubject,
    timestamp: isoTime.describe("When it was announced. No two notices have the same"),
    accounts: accountScope,
    accountNames: z.string().describe("Its accounts, in words"),
    title: z.string(),
    text: z.string(),
    path: z.string().describe("Parapet's page for the record"),
    ticket: z.string().optional().describe("The ticket reference of its case"),
    addressed: z.literal(true).optional().describe("It is for one destination or person"),
  })
  .meta({ id: "Notice" });
export type Notice = z.infer<typeof notice>;

export const summary = z
  .object({ title: z.string(), path: z.string() })
  .meta({ id: "NoticeSummary" });
export type Summary = z.infer<typeof summary>;

/** "12 critical incidents, 1 waiting request", and the page that shows them. */
export function summaryOf(notices: readonly Pick<Notice, "event">[]): Summary {
  const kinds = noticeEvent.options
    .map((event) => ({
      ...noticeKinds[event],
      count: notices.filter((one) => one.event === event).length,
    }))
    .filter(({ count }) => count > 0);
  const [only, ...others] = kinds;
  return {
    title: kinds.map(({ count, noun }) => counted(count, ...noun)).join(", "),
    path: only && others.length === 0 ? only.listPath : "/",
  };
}
