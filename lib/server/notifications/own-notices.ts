// What Parapet's own records hold that has not been announced: requests, isolations and schedules.
import { toIsolationRecords } from "@/lib/db/devices/isolations";
import { fromJson } from "@/lib/db/engine/columns";
import type { Db } from "@/lib/db/engine/database";
import {
  unannouncedChanges,
  unannouncedEnds,
  unannouncedFailedRuns,
  unannouncedRequests,
  unannouncedSetAside,
} from "@/lib/db/notifications/notice-sources";
import { latestRuns, storedSchedules } from "@/lib/db/schedules/schedules";
import { accountScope } from "@/lib/model/people/people";
import { changeTitle } from "@/lib/model/people/people-changes";
import { devicePath, operationPath, schedulePath } from "@/lib/model/record-paths";
import { authorInWords } from "@/lib/model/rules/rule-ref";
import { sentences } from "@/lib/model/text/words";
import { MINUTE } from "@/lib/model/time/time";
import { reasonFor } from "@/lib/server/devices/isolation-reasons";
import type { NoticeDraft } from "./notice-draft";

/** A release that Parapet makes by itself is news only if it has not happened by then. */
const RELEASE_TAKES = 2 * MINUTE;

export async function waitingRequests(db: Db, now: number): Promise<NoticeDraft[]> {
  return (await unannouncedRequests(db, now)).map((request) => ({
    key: request.key,
    event: "requestWaiting",
    subject: { type: "operation", id: request.id },
    accounts: fromJson(accountScope, request.accounts),
    causedBy: request.requestedBy,
    title: `Waiting for approval: ${request.title}`,
    text: sentences(
      `Requested by ${authorInWords(request.requestedBy)}.`,
      request.ruleId === null
        ? request.reason && `Reason: ${request.reason}`
        : request.approvalReason,
    ),
    path: operationPath(request.id),
  }));
}

/** Only an admin of all accounts manages people, so only such a one is told. */
export async function waitingChanges(db: Db): Promise<NoticeDraft[]> {
  return (await unannouncedChanges(db)).map(({ key, id, change, requestedBy }) => ({
    key,
    event: "requestWaiting",
    subject: { type: "peopleChange", id },
    accounts: "all",
    causedBy: requestedBy,
    title: `Waiting for approval: ${changeTitle(change)}`,
    text: `Requested by ${requestedBy}.`,
    path: "/settings/people",
  }));
}

export async function setAsideEntries(db: Db, now: number): Promise<NoticeDraft[]> {
  return (await unannouncedSetAside(db, now)).map(({ key, account }) => ({
    key,
    event: "syncStopped",
    subject: { type: "account", id: account },
    accounts: [account],
    title: "A change could not be processed",
    text: "Parapet gave up after three attempts, so a notice may be missing. Check the account’s incidents. The server’s log has the cause.",
    path: `/incidents?account=${encodeURIComponent(account)}`,
  }));
}

export async function dueIsolations(db: Db, now: number): Promise<NoticeDraft[]> {
  const due = (await unannouncedEnds(db, now)).filter(
    ({ onExpiry, until }) => onExpiry === "remind" || now >= (until ?? 0) + RELEASE_TAKES,
  );
  const drafts: NoticeDraft[] = [];
  for (const account of new Set(due.map((isolation) => isolation.account))) {
    const inAccount = due.filter((isolation) => isolation.account === account);
    const records = await toIsolationRecords(db, account, inAccount);
    for (const isolation of inAccount) {
      const isGone = isolation.deviceState === null;
      const reason = reasonFor([account], isolation);
      drafts.push({
        key: isolation.key,
        event: "isolationDue",
        subject: { type: "device", id: isolation.id },
        accounts: [account],
        title: `Isolation due to end: ${isolation.hostName}`,
        text: sentences(
          isGone
            ? "The vendor no longer lists this device, so it may still be isolated."
            : "It is still isolated.",
          isolation.onExpiry === "release" && records.get(isolation.id)?.note,
          `Isolated by ${authorInWords(isolation.author)}.`,
          reason && `Reason: ${reason}`,
        ),
        // A device that is gone has no page.
        path: isGone ? operationPath(isolation.operationId) : devicePath(isolation),
      });
    }
  }
  return drafts;
}

export async function failedRuns(db: Db, now: number): Promise<NoticeDraft[]> {
  const drafts: NoticeDraft[] = [];
  for (const { key, scheduleId, id, outcome, detail } of await unannouncedFailedRuns(db, now)) {
    const [schedule] = await storedSchedules(db, scheduleId);
    if (!schedule) continue;
    const shown = (await latestRuns(db, scheduleId)).find((run) => run.id === id);
    drafts.push({
      key,
      event: "scheduleFailed",
      subject: { type: "schedule", id: scheduleId },
      accounts: schedule.scope,
      title: `Schedule ${outcome === "missed" ? "missed" : "failed"}: ${schedule.settings.name}`,
      text: shown?.detail ?? detail ?? "Its scan reached no device.",
      path: schedulePath(scheduleId),
    });
  }
  return drafts;
}
