import type { Action } from "./action";
import type { IncidentComment, IncidentDetail } from "./incident";

export type TimelineEntry = { key: string; timestamp: string | null } & (
  | { type: "detection"; hosts: string[] }
  | { type: "comment"; comment: IncidentComment }
  | { type: "action"; action: Action }
);

/** The detection, then all that followed, oldest first. What has no time comes last. */
export function timelineOf({
  timestamp,
  hosts,
  comments,
  actions,
}: Pick<IncidentDetail, "timestamp" | "hosts" | "comments" | "actions">): TimelineEntry[] {
  const later = [
    ...actions.map((action): TimelineEntry => {
      return { type: "action", key: `action ${action.id}`, timestamp: action.timestamp, action };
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
