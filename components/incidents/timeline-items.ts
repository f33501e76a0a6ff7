import { operationBehind } from "@/lib/client/operation-status";
import type { Action } from "@/lib/model/actions/action";
import type { Assignment, IncidentComment, IncidentDetail } from "@/lib/model/incidents/incident";
import type { Operation } from "@/lib/model/operations/operation";

export type TimelineEntry = { key: string; timestamp: string | null } & (
  | { type: "detection"; hosts: string[] }
  | { type: "comment"; comment: IncidentComment }
  | { type: "assignment"; assignment: Assignment }
  | { type: "action"; action: Action; operation: Operation | undefined }
  | { type: "operation"; operation: Operation }
);

/**
 * The detection, then all that followed, oldest first. What has no time comes last. An operation
 * has an entry of its own only while there is no action to show for it. A containment is the other
 * way round: its one entry stands for its actions, and for its reason, which each repeats as a comment.
 */
export function timelineOf(
  {
    timestamp,
    hosts,
    comments,
    actions,
    liftedBlocks,
    assignments,
  }: Pick<
    IncidentDetail,
    "timestamp" | "hosts" | "comments" | "actions" | "liftedBlocks" | "assignments"
  >,
  operations: readonly Operation[] = [],
): TimelineEntry[] {
  const shown = new Set(actions.map((action) => operationBehind(action, operations)));
  const containments = operations.filter(({ kind }) => kind === "contain");
  const repeatsReason = ({ actionId, text }: IncidentComment): boolean =>
    actionId !== null && operationBehind({ id: actionId }, containments)?.reason === text;
  const later = [
    ...operations
      .filter((operation) => operation.kind === "contain" || !shown.has(operation))
      .map((operation): TimelineEntry => {
        const { id, requestedAt } = operation;
        return { type: "operation", key: `operation ${id}`, timestamp: requestedAt, operation };
      }),
    ...[...actions, ...liftedBlocks]
      .filter((action) => !operationBehind(action, containments))
      .map((action): TimelineEntry => {
        const { id, timestamp } = action;
        const operation = operationBehind(action, operations);
        return { type: "action", key: `action ${id}`, timestamp, action, operation };
      }),
    ...assignments.map((assignment, index): TimelineEntry => {
      const { timestamp } = assignment;
      return { type: "assignment", key: `assignment ${index}`, timestamp, assignment };
    }),
    ...comments
      .filter(({ text, newStatus }) => text !== "" || newStatus !== null)
      .filter((comment) => !repeatsReason(comment))
      .map((comment): TimelineEntry => {
        const { id, timestamp } = comment;
        return { type: "comment", key: `comment ${id}`, timestamp, comment };
      }),
  ];
  const timeOf = (entry: TimelineEntry): number =>
    entry.timestamp === null ? Number.MAX_SAFE_INTEGER : Date.parse(entry.timestamp);
  return [
    { type: "detection", key: "detection", timestamp, hosts },
    ...later.toSorted((one, other) => timeOf(one) - timeOf(other)),
  ];
}
