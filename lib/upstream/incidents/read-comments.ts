import { z } from "zod";
import type { IncidentComment } from "@/lib/model/incidents/incident";
import { toIso } from "@/lib/model/time/time";
import { readEach, text, time } from "@/lib/upstream/lenient";
import { readSigned } from "./signature";
import { readStatus } from "./statuses";

const wireComment = z
  .object({
    id: text,
    user: text,
    comment: text,
    creationTime: time,
    lastUpdateTime: time,
    actionId: text,
    newStatus: text,
  })
  .refine(({ comment, newStatus, actionId }) => Boolean(comment ?? newStatus ?? actionId));

/** Oldest first. `accessId` is the operator that Parapet's own comments come from. */
export function readComments(
  records: readonly unknown[],
  accessId: string,
): { items: IncidentComment[]; unreadable: number } {
  const { items, unreadable } = readEach(records, (record) => wireComment.safeParse(record).data);
  const inOrder = items
    .map((item) => ({ ...item, at: item.creationTime ?? item.lastUpdateTime }))
    .sort((a, b) => (a.at ?? 0) - (b.at ?? 0));

  // A plain comment also carries the status that it had to be sent with, which is no change.
  let statusBefore = "new";
  const comments = inOrder.map((item, index): IncidentComment => {
    const signed = readSigned(item.comment ?? "");
    const status = item.newStatus ? readStatus(item.newStatus) : statusBefore;
    const changedTo = status === statusBefore ? null : status;
    statusBefore = status;
    const postedBy = signed && item.user !== accessId ? item.user : null;
    return {
      id: item.id ?? `comment-${index}`,
      text: signed?.text ?? item.comment ?? "",
      author: signed?.author ?? item.user ?? "Unknown operator",
      viaParapet: signed !== null && postedBy === null,
      postedBy,
      timestamp: toIso(item.at),
      newStatus: signed ? (signed.status ?? null) : changedTo,
      disposition: signed?.disposition ?? null,
      actionId: item.actionId,
    };
  });
  return { items: comments, unreadable };
}
