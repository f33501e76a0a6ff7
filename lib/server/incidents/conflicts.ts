// A change that was decided on an old state must not overwrite what happened since.
import type { Triage } from "@/lib/db/incidents/incident-triage";

export interface Decision {
  by: string;
  /** The incident's revision as its author saw it. With null, it applies whatever has happened. */
  revision: number | null;
  /** The same for each attempt, so that a retry does not conflict with the first. */
  id?: string | undefined;
}

/**
 * Why this field can no longer be changed, if so. The person's own change to the other field is no
 * conflict.
 */
export function conflictOf(
  triage: Triage | undefined,
  field: "status" | "assignee",
  { by, revision, id }: Decision,
): string | undefined {
  if (!triage || revision === null) return undefined;
  const { statusRevision, statusBy, statusDecision, assigneeRevision, assigneeBy } = triage;
  if (statusRevision > revision && statusDecision !== id && (field === "status" || statusBy !== by))
    return statusBy === null
      ? "Its status was changed at the vendor in the meantime."
      : `${statusBy} changed its status in the meantime.`;
  if (assigneeRevision > revision && (field === "assignee" || assigneeBy !== by))
    return `${assigneeBy ?? "Someone"} changed its assignee in the meantime.`;
  return undefined;
}
