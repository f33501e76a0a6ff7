// What Parapet's own records hold that has not been announced: requests, isolations and schedules.
import { fromJson } from "@/lib/db/columns";
import type { Db } from "@/lib/db/engines";
import {
  unannouncedChanges,
  unannouncedEnds,
  unannouncedFailedRuns,
  unannouncedRequests,
} from "@/lib/db/notice-sources";
import { latestRuns, storedSchedules } from "@/lib/db/schedules";
import { accountScope } from "@/lib/model/people";
import { changeTitle } from "@/lib/model/people-changes";
import { devicePath, operationPath, schedulePath } from "@/lib/model/record-paths";
import { MINUTE } from "@/lib/model/time";
import { sentences, type Finding } from "./finding";

/** A release that Parapet makes by itself is news only if it has not happened by then. */
const RELEASE_TAKES = 2 * MINUTE;

export async function waitingRequests(db: Db, now: number): Promise<Finding[]> {
  return (await unannouncedRequests(db, now)).map((request) => ({
    key: request.key,
    event: "requestWaiting",
    accounts: fromJson(accountScope, request.accounts),
    causedBy: request.requestedBy,
    title: `Waiting for approval: ${request.title}`,
    text: sentences(
      `Requested by ${request.requestedBy}.`,
      request.reason && `Reason: ${request.reason}`,
    ),
    path: operationPath(request.id),
  }));
}

/** Only an admin of all accounts manages people, so only such a one is told. */
export async function waitingChanges(db: Db): Promise<Finding[]> {
  return (await unannouncedChanges(db)).map(({ key, change, requestedBy }) => ({
    key,
    event: "requestWaiting",
    accounts: "all",
    causedBy: requestedBy,
    title: `Waiting for approval: ${changeTitle(change)}`,
    text: `Requested by ${requestedBy}.`,
    path: "/settings/people",
  }));
}

export async function dueIsolations(db: Db, now: number): Promise<Finding[]> {
  return (await unannouncedEnds(db, now)).flatMap(({ key, device }): Finding[] => {
    const record = device.isolationRecord;
    if (!record?.until) return [];
    if (record.onExpiry === "release" && now < Date.parse(record.until) + RELEASE_TAKES) return [];
    const text = sentences(
      "It is still isolated.",
      record.onExpiry === "release" && record.note,
      `Isolated by ${record.by}. Reason: ${record.reason}`,
    );
    const title = `Isolation due to end: ${device.hostName}`;
    const path = devicePath(device);
    return [{ key, event: "isolationDue", accounts: [device.account], title, text, path }];
  });
}

export async function failedRuns(db: Db, now: number): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const { key, scheduleId, id, outcome, detail } of await unannouncedFailedRuns(db, now)) {
    const [schedule] = await storedSchedules(db, scheduleId);
    if (!schedule) continue;
    const shown = (await latestRuns(db, scheduleId)).find((run) => run.id === id);
    findings.push({
      key,
      event: "scheduleFailed",
      accounts: schedule.scope,
      title: `Schedule ${outcome === "missed" ? "missed" : "failed"}: ${schedule.settings.name}`,
      text: shown?.detail ?? detail ?? "Its scan reached no device.",
      path: schedulePath(scheduleId),
    });
  }
  return findings;
}
