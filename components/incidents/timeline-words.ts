// What the timeline says of a change or a comment, on screen and in an export.
import {
  lowestScore,
  severityLabels,
  statusLabels,
  type Disposition,
  type HistoryItem,
  type IncidentComment,
} from "@/lib/model/incidents/incident";
import type { RuleRef } from "@/lib/model/rules/rule-ref";
import { labelOf } from "@/lib/model/text/words";

export interface Sentence {
  /** Who did it. Without one, `text` is the whole sentence. */
  subject: string | null;
  /** Which rule, if the subject is one. An export leaves it out. */
  rule?: RuleRef;
  text: string;
  disposition?: Disposition | null;
}

function statusText(status: string, reopened: boolean): string {
  return `${reopened ? "reopened it as" : "set the status to"} ${labelOf(statusLabels, status)}`;
}

function vendorStatusText(item: Extract<HistoryItem, { type: "status" }>): string {
  if (item.gone) return "Gone at the vendor, so it counts as closed";
  if (item.reopened) return "Reopened at the vendor";
  if (item.status === "closed") return "Closed at the vendor";
  return `Set to ${labelOf(statusLabels, item.status)} at the vendor`;
}

export function changeSentence(item: HistoryItem): Sentence {
  const { by: subject, rule } = item;
  switch (item.type) {
    case "arrival": {
      const severity = severityLabels[item.severity].toLowerCase();
      return { subject: null, text: `Arrived in Parapet with ${severity} severity` };
    }
    case "severity": {
      const { from, to } = item;
      const direction = lowestScore[to] > lowestScore[from] ? "rose" : "fell";
      const verb = [from, to].includes("unknown") ? "changed" : direction;
      const text = `Severity ${verb} from ${severityLabels[from]} to ${severityLabels[to]}`;
      return { subject: null, text };
    }
    case "missedTarget":
      return { subject: null, text: `Missed the target to ${item.target} it` };
    case "ruleHit":
      return { subject, rule, text: `matched it. ${item.text}` };
    case "assignment":
      if (item.assignee === null) return { subject, rule, text: "unassigned it" };
      return {
        subject,
        rule,
        text: item.assignee === subject ? "took it" : `assigned it to ${item.assignee}`,
      };
    case "status": {
      const text =
        subject === null ? vendorStatusText(item) : statusText(item.status, item.reopened);
      return { subject, rule, text, disposition: item.disposition };
    }
  }
}

/** Its text is empty for a comment that changed no status. */
export function commentSentence(
  { author, newStatus, disposition, viaParapet }: IncidentComment,
  reopened: boolean,
): Sentence {
  const where = viaParapet ? "" : " at the vendor";
  const text = newStatus === null ? "" : statusText(newStatus, reopened) + where;
  return { subject: author, text, disposition };
}
