import type { CaseDetail, CaseIncident } from "@/lib/model/cases/case";
import { severityLabels, type Severity } from "@/lib/model/incidents/incident";
import { counted, shortened } from "@/lib/model/text/words";

type Seen = Pick<CaseDetail, "number" | "status" | "closedBy" | "assignee" | "ticket" | "title"> & {
  severity: Severity;
  incidents: Pick<CaseIncident, "id" | "summary" | "hosts">[];
};

const MOST_NAMED = 5;

function incidentLines(verb: string, these: Seen, others: Seen): string[] {
  const known = new Set(others.incidents.map(({ id }) => id));
  const differing = these.incidents.filter(({ id }) => !known.has(id));
  const lines = differing
    .slice(0, MOST_NAMED)
    .map(
      ({ summary, hosts: [host] }) =>
        `${verb}: ${shortened(summary, 120)}${host ? ` on ${host}` : ""}`,
    );
  const rest = differing.length - lines.length;
  return rest > 0 ? [...lines, `${verb}: ${counted(rest, "more incident")}`] : lines;
}

/** What someone who is about to close a case has not seen, the weightiest first. */
export function changesSince(seen: Seen, now: Seen): string[] {
  const differs = (field: keyof Seen): boolean => seen[field] !== now[field];
  const lines = [
    differs("number") && `Merged into case ${now.number}`,
    differs("status") && (now.closedBy === null ? "Reopened" : `Closed by ${now.closedBy}`),
    differs("severity") && `Severity is now ${severityLabels[now.severity]}`,
    ...incidentLines("Added", now, seen),
    ...incidentLines("Taken out", seen, now),
    differs("assignee") && (now.assignee === null ? "Unassigned" : `Assigned to ${now.assignee}`),
    differs("title") && `Now titled “${now.title}”`,
    differs("ticket") && (now.ticket === null ? "Ticket removed" : `Ticket set to ${now.ticket}`),
  ].filter((line) => line !== false);
  return lines.length > 0 ? lines : ["One of its incidents changed, or a change was undone"];
}
