// One change to one incident: its description, and the change that undoes it.
import {
  dispositionLabels,
  incidentStatus,
  statusLabels,
  type Disposition,
  type Incident,
  type IncidentStatus,
} from "@/lib/model/incidents/incident";

export type Triage =
  | { status: IncidentStatus; disposition?: Disposition }
  | { assignee: string | null };

/** What was done: "Closed as benign", "Assigned to ana@corp.example". */
export function triageTitle(change: Triage): string {
  if ("assignee" in change)
    return change.assignee ? `Assigned to ${change.assignee}` : "Unassigned";
  const { status, disposition } = change;
  if (disposition) return `Closed as ${dispositionLabels[disposition].toLowerCase()}`;
  return `Set to ${statusLabels[status]}`;
}

/** A status that Parapet does not know cannot be set again, and counts as viewed. */
export function reverseOf(
  change: Triage,
  before: Pick<Incident, "status" | "disposition" | "assignee">,
): Triage {
  if ("assignee" in change) return { assignee: before.assignee };
  const status = incidentStatus.safeParse(before.status).data ?? "viewed";
  const { disposition } = before;
  return status === "closed" && disposition ? { status, disposition } : { status };
}
