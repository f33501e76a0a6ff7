import { incidentActivity } from "@/lib/db/activity/activity";
import type { Db } from "@/lib/db/engine/database";
import { hitsOn } from "@/lib/db/rules/hits";
import { ruleRefs } from "@/lib/db/rules/rules";
import type { IncidentEntry } from "@/lib/model/activity/activity";
import type { HistoryItem } from "@/lib/model/incidents/incident";
import type { RecordKey } from "@/lib/model/lists/list";
import { actorLabel } from "@/lib/model/people/actor";
import type { AccountScope } from "@/lib/model/people/people";
import { BY_RULE, type RuleRef } from "@/lib/model/rules/rule-ref";
import { toIso } from "@/lib/model/time/time";

function itemsOf(
  { kind, time, by, backfill, facts }: IncidentEntry,
  refOf: (id: string) => RuleRef,
): HistoryItem[] {
  const { before = {}, severity, status, disposition, assignee } = facts;
  const made = {
    timestamp: toIso(time),
    by: by.kind === "vendor" ? null : actorLabel(by),
    ...(by.kind === "rule" && { rule: refOf(by.id) }),
  };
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

/** What an incident's timeline shows of its entries and hits. Comments come from the vendor's record. */
export async function historyOf(
  db: Db,
  reader: AccountScope,
  key: RecordKey,
): Promise<HistoryItem[]> {
  const [entries, hits] = await Promise.all([
    incidentActivity(db, key),
    hitsOn(db, key.account, [key.id]),
  ]);
  const authors = entries.flatMap(({ by }) => (by.kind === "rule" ? by.id : []));
  const refOf = await ruleRefs(db, reader, [...authors, ...hits.map(({ ruleId }) => ruleId)]);
  // The timeline has the operations of the others.
  const ofHits = hits
    .filter(({ operationId }) => operationId === null)
    .map(({ at, ruleId, reason }): HistoryItem => ({
      type: "ruleHit",
      timestamp: toIso(at),
      by: BY_RULE,
      rule: refOf(ruleId),
      text: reason,
    }));
  return [...entries.flatMap((entry) => itemsOf(entry, refOf)), ...ofHits].sort((a, b) =>
    a.timestamp.localeCompare(b.timestamp),
  );
}
