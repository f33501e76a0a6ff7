import { dispositionLabels, statusLabels } from "@/lib/model/incidents/incident";
import { counted } from "@/lib/model/text/words";
import type { OperationSpec } from "./operation";

export type IncidentSpec = Extract<OperationSpec, { kind: "setStatus" | "assign" }>;

/** Apart from the other titles, so that the queue does not load the table of commands. */
export function incidentChangeTitle(spec: IncidentSpec, targetCount: number): string {
  const incidents = counted(targetCount, "incident");
  if (spec.kind === "assign") {
    const { assignee } = spec.options;
    return assignee ? `Assign ${incidents} to ${assignee}` : `Unassign ${incidents}`;
  }
  const { status, disposition } = spec.options;
  if (status !== "closed") return `Set ${incidents} to ${statusLabels[status]}`;
  return `Close ${incidents}${disposition ? ` as ${dispositionLabels[disposition].toLowerCase()}` : ""}`;
}
