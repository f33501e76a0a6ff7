// A comment or a change of status that repeats an `Idempotency-Key` reaches the upstream once.
import { createHash } from "node:crypto";
import {
  insertRequest,
  storedRequest,
  updateRequest,
  type IncidentRequest,
} from "@/lib/db/incidents/incident-writes";
import type { IncidentComment } from "@/lib/model/incidents/incident";
import type { RecordKey } from "@/lib/model/lists/list";
import { problem } from "@/lib/model/problem";
import { HOUR } from "@/lib/model/time/time";
import type { Context } from "@/lib/server/core/context";
import { hadNoEffect } from "@/lib/upstream/failure";
import { readIncidentDetail } from "@/lib/upstream/incidents/read-incident";
import type { SignedComment } from "@/lib/upstream/incidents/signature";
import { findMirrored } from "./detail";

/** How far the upstream's clock may be behind ours. */
const CLOCK_SKEW = HOUR;

/** Whether this comment is the one that Parapet posts for that write. */
export function isCommentOf(write: SignedComment, comment: IncidentComment): boolean {
  return (
    comment.postedBy === null &&
    comment.author === write.author &&
    comment.text.trim() === write.text.trim() &&
    comment.newStatus === (write.status ?? null) &&
    comment.disposition === (write.disposition ?? null)
  );
}

/** Returns what is stored under the key: this request, or the first one that it repeats. */
export async function registerRequest(
  { db, actor, now }: Context,
  idempotencyKey: string,
  content: object,
  revision: number,
): Promise<IncidentRequest & { isRepeat: boolean }> {
  const request: IncidentRequest = {
    requestedBy: actor.email,
    idempotencyKey,
    digest: createHash("sha256").update(JSON.stringify(content)).digest("hex"),
    requestedAt: now(),
    revision,
    state: "unsent",
    alikeBefore: 0,
  };
  if (await insertRequest(db, request)) return { ...request, isRepeat: false };
  const first = await storedRequest(db, request);
  if (first.digest === request.digest) return { ...first, isRepeat: true };
  throw problem(409, "This Idempotency-Key was used for another request.", {
    field: "Idempotency-Key",
  });
}

/**
 * Calls `send` unless an earlier attempt got through. If that attempt had no response, the
 * incident's comments show whether it did. Call it inside `inTurn`, so that a repeat waits for the
 * first attempt.
 */
export async function sendOnce<Result>(
  context: Context,
  key: RecordKey,
  request: IncidentRequest,
  write: SignedComment,
  send: () => Promise<Result>,
): Promise<Result | undefined> {
  const { db, upstreams } = context;
  const { state, alikeBefore, requestedAt } = await storedRequest(db, request);
  if (state === "done") return undefined;
  const countAlike = (comments: readonly IncidentComment[]): number =>
    comments
      .filter((comment) => isCommentOf(write, comment))
      .filter(({ timestamp }) => !timestamp || Date.parse(timestamp) > requestedAt - CLOCK_SKEW)
      .length;

  if (state === "sent") {
    const { incidents, accessId } = await upstreams.of(key.account);
    const { comments } = readIncidentDetail(key, (await incidents.get(key.id)).raw, accessId);
    if (countAlike(comments) > alikeBefore) {
      await updateRequest(db, request, { state: "done" });
      return undefined;
    }
  } else {
    const comments = (await findMirrored(context, key))?.comments ?? [];
    await updateRequest(db, request, { state: "sent", alikeBefore: countAlike(comments) });
  }
  const result = await send().catch(async (error: unknown) => {
    if (hadNoEffect(error)) await updateRequest(db, request, { state });
    throw error;
  });
  await updateRequest(db, request, { state: "done" });
  return result;
}
