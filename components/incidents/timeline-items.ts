import { operationBehind } from "@/lib/client/operation-status";
import type { Action } from "@/lib/model/actions/action";
import type { HistoryItem, IncidentComment, IncidentDetail } from "@/lib/model/incidents/incident";
import type { Operation } from "@/lib/model/operations/operation";
import { HOUR } from "@/lib/model/time/time";

export type TimelineEntry = { key: string; timestamp: string | null } & (
  | { type: "detection"; hosts: string[] }
  | { type: "comment"; comment: IncidentComment; reopened: boolean }
  | { type: "change"; change: HistoryItem }
  | { type: "action"; action: Action; operation: Operation | undefined }
  | { type: "operation"; operation: Operation }
);

type StatusChange = Extract<HistoryItem, { type: "status" }>;

/** How far the vendor's clock may be behind ours. */
const CLOCK_SKEW = HOUR;

/**
 * A change of status is in Parapet's history, and often also in a comment at the vendor. The two
 * share no id, so each such comment takes the nearest change that it can be the record of.
 */
function changesByComment(
  history: readonly HistoryItem[],
  comments: readonly IncidentComment[],
): Map<IncidentComment, StatusChange> {
  const unpaired: { change: StatusChange; time: number; earliest: number }[] = [];
  for (const change of history) {
    if (change.type !== "status" || change.gone) continue;
    // The vendor's change may be seen days late, but it was made after the one before it.
    const earliest = (unpaired.at(-1)?.time ?? 0) - CLOCK_SKEW;
    unpaired.push({ change, time: Date.parse(change.timestamp), earliest });
  }
  const pairs = new Map<IncidentComment, StatusChange>();
  for (const comment of comments.toReversed()) {
    const { newStatus, viaParapet, author, timestamp } = comment;
    const at = timestamp === null ? Number.MAX_SAFE_INTEGER : Date.parse(timestamp);
    const [nearest] = unpaired
      .filter(({ change }) => change.status === newStatus)
      .filter(({ change, earliest }) =>
        change.by === null ? at >= earliest : viaParapet && change.by === author,
      )
      .sort((one, other) => Math.abs(one.time - at) - Math.abs(other.time - at));
    if (!nearest) continue;
    unpaired.splice(unpaired.indexOf(nearest), 1);
    pairs.set(comment, nearest.change);
  }
  return pairs;
}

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
    history,
  }: Pick<
    IncidentDetail,
    "timestamp" | "hosts" | "comments" | "actions" | "liftedBlocks" | "history"
  >,
  operations: readonly Operation[] = [],
): TimelineEntry[] {
  const shown = new Set(actions.map((action) => operationBehind(action, operations)));
  const containments = operations.filter(({ kind }) => kind === "contain");
  const repeatsReason = ({ actionId, text }: IncidentComment): boolean =>
    actionId !== null && operationBehind({ id: actionId }, containments)?.reason === text;
  const changeOf = changesByComment(history, comments);
  const inComments = new Set<HistoryItem>(changeOf.values());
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
    ...history.flatMap((change, index): TimelineEntry[] => {
      if (inComments.has(change)) return [];
      return [{ type: "change", key: `change ${index}`, timestamp: change.timestamp, change }];
    }),
    ...comments
      .filter(({ text, newStatus }) => text !== "" || newStatus !== null)
      .filter((comment) => !repeatsReason(comment))
      .map((comment): TimelineEntry => {
        const change = changeOf.get(comment);
        // What Parapet did keeps its place among Parapet's other changes, whatever the vendor's clock.
        const { timestamp } = change?.by ? change : comment;
        const reopened = change?.reopened ?? false;
        return { type: "comment", key: `comment ${comment.id}`, timestamp, comment, reopened };
      }),
  ];
  const timeOf = (entry: TimelineEntry): number =>
    entry.timestamp === null ? Number.MAX_SAFE_INTEGER : Date.parse(entry.timestamp);
  return [
    { type: "detection", key: "detection", timestamp, hosts },
    ...later.toSorted((one, other) => timeOf(one) - timeOf(other)),
  ];
}
