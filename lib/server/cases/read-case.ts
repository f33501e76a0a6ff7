import { caseActivity } from "@/lib/db/activity/activity";
import { readMembers } from "@/lib/db/cases/case-members";
import { findCase, followersOf, toCase, type CaseRow } from "@/lib/db/cases/cases";
import type { Db } from "@/lib/db/engine/database";
import { authorLabel, type CaseEntry } from "@/lib/model/activity/activity";
import type { CaseContents, CaseHistoryItem } from "@/lib/model/cases/case";
import type { RecordKey } from "@/lib/model/lists/list";
import { problem } from "@/lib/model/problem";
import { toIso } from "@/lib/model/time/time";

/** The id of a merged case gives the survivor, so go on with the id of the row. */
export async function requireCase(db: Db, key: RecordKey): Promise<CaseRow> {
  const row = await findCase(db, key);
  if (!row) throw problem(404, `There is no case ${key.id} in this account.`);
  return row;
}

function toHistory(entry: CaseEntry, caseId: string): CaseHistoryItem | [] {
  const { kind, facts, subjectId } = entry;
  const { time, position } = entry;
  const made = { id: `${time}-${position}`, timestamp: toIso(time), by: authorLabel(entry.by) };
  switch (kind) {
    case "case.opened":
      return subjectId === caseId ? { ...made, type: "opened" } : [];
    case "case.commented":
      return { ...made, type: "comment", text: facts.comment ?? "" };
    case "case.assigned":
      return { ...made, type: "assignment", assignee: facts.assignee ?? null };
    case "case.merged":
      return { ...made, type: "merged", case: subjectId };
    case "case.closed": {
      const { disposition = null, operation = null } = facts;
      return { ...made, type: "closed", disposition, operation };
    }
    case "case.reopened":
      return { ...made, type: "reopened" };
    case "case.changed":
      if (facts.added) return { ...made, type: "added", incidents: facts.added };
      if (facts.removed) return { ...made, type: "removed", incidents: facts.removed };
      if (facts.title !== undefined) return { ...made, type: "renamed", title: facts.title };
      return facts.ticket === undefined ? [] : { ...made, type: "ticket", ticket: facts.ticket };
  }
}

export async function readCase(db: Db, key: RecordKey): Promise<CaseContents> {
  const row = await requireCase(db, key);
  const { incidents, devices } = await readMembers(db, row);
  return {
    ...toCase(row),
    incidentCount: incidents.length,
    deviceCount: devices.length,
    incidents,
    devices,
    history: (await caseActivity(db, row)).flatMap((entry) => toHistory(entry, row.id)),
    followedBy: await followersOf(db, row),
    closeOperation: row.closeOperation,
  };
}
