import type { IncidentEntry } from "@/lib/model/activity/activity";
import type { HistoryItem } from "@/lib/model/incidents/incident";
import { actorLabel } from "@/lib/model/people/actor";
import { toIso } from "@/lib/model/time/time";

function itemsOf({ kind, time, by, backfill, facts }: IncidentEntry): HistoryItem[] {
  const { before = {}, severity, status, disposition, assignee } = facts;
  const made = { timestamp: toIso(time), by: by.kind === "vendor" ? null : actorLabel(by) };
  // Backfill has the time of a first sync or an upgrade, which says nothing about the incident.
  if (kind === "incident.created") return backfill ? [] : [{ ...made, type: "arrival", severity }];
  if (kind === "incident.assigned") return [{ ...made, type: "assignment", assignee }];
  if (facts.missed) {
    const { target, dueAt } = facts.missed;
    return [{ ...made, timestamp: toIso(dueAt), type: "missedTarget", target }];
  }

  const items: HistoryItem[] = [];
  if (before.severity)
    items.push({ ...made, type: "severity", from: before.severity, to: severity });
  if (before.status !== undefined || before.disposition !== undefined) {
    const reopened = kind === "incident.reopened";
    items.push({
      ...made,
      type: "status",
      status,
      disposition,
      reopened,
      gone: facts.gone ?? false,
    });
  }
  return items;
}

/** What an incident's timeline shows of its entries. Comments come from the vendor's record. */
export function historyOf(entries: readonly IncidentEntry[]): HistoryItem[] {
  return entries.flatMap(itemsOf);
}
