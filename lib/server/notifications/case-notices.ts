// A ticket system opens a ticket for each mail, so a case is announced once, and again only if it
// gets worse or the mail can name its ticket.
import { updateCaseRow } from "@/lib/db/cases/case-summary";
import {
  findCase,
  findCases,
  findMemberships,
  hasLiveIncident,
  type CaseRow,
} from "@/lib/db/cases/cases";
import { inTransaction, type Db, type Transaction } from "@/lib/db/engine/database";
import type { Entry } from "@/lib/model/activity/activity";
import {
  isWorse,
  severityLabels,
  type Incident,
  type Severity,
} from "@/lib/model/incidents/incident";
import { casePath } from "@/lib/model/record-paths";
import { counted, sentences } from "@/lib/model/text/words";
import { mirrorLock } from "@/lib/server/core/sync/resource";
import type { NoticeDraft } from "./notice-draft";

export interface OpenCase {
  row: CaseRow;
  /** Whether the incident pages nobody at this severity, since its case was acknowledged at that. */
  isQuiet: (severity: Severity) => boolean;
}

/** By incident. One that is in no open case is left out. */
export async function openCasesOf(
  db: Db,
  account: string,
  incidentIds: readonly string[],
): Promise<Map<string, OpenCase>> {
  const memberships = await findMemberships(db, account, incidentIds);
  const caseIds = new Set(Array.from(memberships.values(), ({ caseId }) => caseId));
  const rows = await findCases(db, account, [...caseIds]);
  const found = new Map<string, OpenCase>();
  for (const [id, { caseId, quiet }] of memberships) {
    const row = rows.get(caseId);
    if (row?.status !== "open") continue;
    const isQuiet = (severity: Severity): boolean =>
      quiet && !isWorse(severity, row.acknowledgedSeverity ?? "unknown");
    found.set(id, { row, isQuiet });
  }
  return found;
}

/** Null if there is nothing to say. `newlyCritical` counts those that someone should hear of. */
function newsOf(row: CaseRow, newlyCritical: number): string | null {
  const { id, severity, ticket, announcedSeverity, announcedTicket } = row;
  if (announcedSeverity === null) return `New case ${id}`;
  if (isWorse(severity, announcedSeverity)) return `Case ${id} is now ${severity}`;
  if (ticket === null) return null;
  if (newlyCritical > 0)
    return `Case ${id} has ${counted(newlyCritical, "more critical incident")}`;
  return ticket === announcedTicket ? null : `Case ${id}`;
}

function draftOf(row: CaseRow, news: string, position: number): NoticeDraft {
  const { account, id, title, severity, incidentCount, deviceCount, assignee, ticket } = row;
  const devices = deviceCount > 0 ? ` on ${counted(deviceCount, "device")}` : "";
  return {
    key: `case:${account}:${id}:${position}`,
    event: "caseOpened",
    subject: { type: "case", id },
    accounts: [account],
    title: `${news}: ${title}`,
    text: sentences(
      `${severityLabels[severity]} severity.`,
      `${counted(incidentCount, "incident")}${devices}.`,
      assignee === null ? "It is unassigned." : `It is assigned to ${assignee}.`,
    ),
    path: casePath(row),
    ...(ticket !== null && { ticket }),
  };
}

/**
 * The notices for the cases that these entries changed, or that hold these newly critical incidents.
 * `covered` has the incidents that need no notice of their own where cases are announced.
 */
export async function caseNotices(
  outer: Transaction,
  account: string,
  entries: readonly Entry[],
  critical: readonly Incident[],
): Promise<{ drafts: NoticeDraft[]; covered: Set<string> }> {
  const changed = entries.filter(({ kind }) => kind === "case.opened" || kind === "case.changed");
  if (changed.length === 0 && critical.every((incident) => incident.case === null))
    return { drafts: [], covered: new Set() };

  return inTransaction(outer, mirrorLock(account), async (trx) => {
    const ids = critical.map(({ id }) => id);
    const ofIncidents = await openCasesOf(trx, account, ids);
    const cases = new Map(Array.from(ofIncidents.values(), ({ row }) => [row.id, row]));
    for (const id of new Set(changed.map(({ subjectId }) => subjectId))) {
      const row = await findCase(trx, { account, id });
      if (row?.status !== "open" || cases.has(row.id)) continue;
      if (row.announcedSeverity !== null || (await hasLiveIncident(trx, row)))
        cases.set(row.id, row);
    }
    const loud = [...ofIncidents.values()].filter(({ isQuiet }) => !isQuiet("critical"));
    const drafts: NoticeDraft[] = [];
    for (const row of cases.values()) {
      const news = newsOf(row, loud.filter((one) => one.row.id === row.id).length);
      if (news === null) continue;
      drafts.push(draftOf(row, news, entries.at(-1)?.position ?? 0));
      await updateCaseRow(trx, row, {
        announcedSeverity: row.severity,
        announcedTicket: row.ticket,
      });
    }
    return { drafts, covered: new Set(ofIncidents.keys()) };
  });
}
