import type { Action } from "./action";
import type { IncidentComment, IncidentDetail } from "./incident";
import type { Operation } from "./operation";
import { operationBehind } from "./operation-standing";

export type TimelineEntry = { key: string; timestamp: string | null } & (
  | { type: "detection"; hosts: string[] }
  | { type: "comment"; comment: IncidentComment }
  | { type: "action"; action: Action; operation: Operation | undefined }
  | { type: "operation"; operation: Operation }
);

/**
 * The detection, then all that followed, oldest first. What has no time comes last. An operation
 * has an entry of its own only while there is no action to show for it, or if it is more than that.
 */
export function timelineOf(
  {
    timestamp,
    hosts,
    comments,
    actions,
  }: Pick<IncidentDetail, "timestamp" | "hosts" | "comments" | "actions">,
  operations: readonly Operation[] = [],
): TimelineEntry[] {
  const shown = new Set(actions.map((action) => operationBehind(action, operations)));
  const later = [
    ...operations
      .filter((operation) => operation.kind === "contain" || !shown.has(operation))
      .map((operation): TimelineEntry => {
        const { id, requestedAt } = operation;
        return { type: "operation", key: `operation ${id}`, timestamp: requestedAt, operation };
      }),
    ...actions.map((action): TimelineEntry => {
      const { id, timestamp } = action;
      const operation = operationBehind(action, operations);
      return { type: "action", key: `action ${id}`, timestamp, action, operation };
    }),
    ...comments
      .filter(({ text, newStatus }) => text !== "" || newStatus !== null)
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
