import { operationBehind } from "@/lib/client/operation-status";
import type { Action } from "@/lib/model/actions/action";
import type { HistoryItem, IncidentComment, IncidentDetail } from "@/lib/model/incidents/incident";
import type { Operation } from "@/lib/model/operations/operation";
import type { RuleRef } from "@/lib/model/rules/rule-ref";
import { HOUR } from "@/lib/model/time/time";

export type TimelineEntry = { key: string; timestamp: string | null } & (
  | { type: "detection"; hosts: string[] }
  | { type: "comment"; comment: IncidentComment; reopened: boolean; rule?: RuleRef }
  | { type: "change"; change: HistoryItem }
  | { type: "action"; action: Action; operation: Operation | undefined }
  | { type: "operation"; operation: Operation }
);

type StatusChange = Extract<HistoryItem, { type: "status" }>;

/** How far the vendor's clock may be behind ours. */
const CLOCK_SKEW = HOUR;

function timeOf({ timestamp }: { timestamp: string | null }): number {
  return timestamp === null ? Number.MAX_SAFE_INTEGER : Date.parse(timestamp);
}

function isSignedFor(change: StatusChange, comment: IncidentComment): boolean {
  return (
    comment.viaParapet &&
    comment.author === change.by &&
    comment.newStatus === change.status &&
    comment.disposition === change.disposition
  );
}

/**
 * A change of status is in Parapet's history, and often also in a comment at the vendor. The two
 * share no id, so they are paired by what they say.
 */
function changesByComment(
  history: readonly HistoryItem[],
  comments: readonly IncidentComment[],
): Map<IncidentComment, StatusChange> {
  const changes = history.filter((item) => item.type === "status").filter(({ gone }) => !gone);
  const unpaired = new Set(changes);

  // Each of Parapet's own has a comment, so like ones pair in order. Spare comments are older than
  // the log, and spare changes are newer than the saved copy.
  function ownChange(comment: IncidentComment, index: number): StatusChange | undefined {
    const alike = [...unpaired].filter((change) => isSignedFor(change, comment));
    const [first] = alike;
    if (!first) return undefined;
    const earlier = comments.slice(0, index).filter((one) => isSignedFor(first, one));
    return alike[earlier.length] ?? alike.at(-1);
  }

  // The vendor's may be seen days late, but each was made after the change before it.
  function vendorChange(comment: IncidentComment): StatusChange | undefined {
    const distance = (change: StatusChange): number => Math.abs(timeOf(change) - timeOf(comment));
    const possible = changes.filter((change, index) => {
      if (change.by !== null || change.status !== comment.newStatus) return false;
      const previous = changes[index - 1];
      return (
        unpaired.has(change) && (!previous || timeOf(comment) >= timeOf(previous) - CLOCK_SKEW)
      );
    });
    return possible.sort((one, other) => distance(one) - distance(other))[0];
  }

  const pairs = new Map<IncidentComment, StatusChange>();
  for (const [index, comment] of [...comments.entries()].reverse()) {
    const change = ownChange(comment, index) ?? vendorChange(comment);
    if (!change) continue;
    unpaired.delete(change);
    pairs.set(comment, change);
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
        const key = `comment ${comment.id}`;
        return { type: "comment", key, timestamp, comment, reopened, rule: change?.rule };
      }),
  ];
  return [
    { type: "detection", key: "detection", timestamp, hosts },
    ...later.toSorted((one, other) => timeOf(one) - timeOf(other)),
  ];
}
