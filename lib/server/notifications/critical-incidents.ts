import { findIncidents } from "@/lib/db/incidents/incidents";
import type { Entry, IncidentEntry } from "@/lib/model/activity/activity";
import type { Incident } from "@/lib/model/incidents/incident";
import { incidentPath } from "@/lib/model/record-paths";
import { sentences } from "@/lib/model/text/words";
import type { Consumer } from "@/lib/server/core/activity/consumer";
import type { Services } from "@/lib/server/core/services";
import { announce } from "./announce";
import { caseNotices } from "./case-notices";
import type { NoticeDraft } from "./notice-draft";

function becameCritical(entry: Entry): entry is IncidentEntry {
  if (entry.subjectType !== "incident") return false;
  const { status, severity, before } = entry.facts;
  const severityIsNew = entry.kind === "incident.created" || before?.severity !== undefined;
  // It became critical while a rule had it closed.
  const isBack = entry.kind === "incident.reopened" && entry.by.kind === "clock";
  return (severityIsNew || isBack) && severity === "critical" && status !== "closed";
}

function draftOf({ kind, facts }: IncidentEntry, incident: Incident): NoticeDraft {
  const { account, id, hosts } = incident;
  return {
    key: `incident:${account}:${id}`,
    event: "criticalIncident",
    subject: { type: "incident", id },
    accounts: [account],
    title: `Critical incident: ${facts.summary}`,
    text: sentences(
      kind === "incident.created" ? "It is new." : "It has become critical.",
      facts.threatScore !== null && `Threat score ${facts.threatScore}.`,
      hosts.length > 0 && `On ${hosts.join(", ")}.`,
    ),
    path: incidentPath(incident),
  };
}

/**
 * Announces each incident that arrives as critical or becomes so, unless it is closed by then.
 * It also announces cases, since a case's notice stands in for those of its incidents.
 */
export function criticalIncidentNotices({ now }: Services): Consumer {
  return {
    name: "notices",
    async handle(trx, account, entries) {
      const critical = new Map(entries.filter(becameCritical).map((one) => [one.subjectId, one]));
      const incidents = await findIncidents(trx, account, [...critical.keys()]);
      const open = incidents.filter(({ status }) => status !== "closed");
      const cases = await caseNotices(trx, account, entries, open);
      const drafts = open
        .sort((a, b) => (a.timestamp ?? "").localeCompare(b.timestamp ?? ""))
        .flatMap((incident) => {
          const entry = critical.get(incident.id);
          return entry
            ? { ...draftOf(entry, incident), inCase: cases.covered.has(incident.id) }
            : [];
        });
      await announce(trx, [...drafts, ...cases.drafts], now());
    },
  };
}
