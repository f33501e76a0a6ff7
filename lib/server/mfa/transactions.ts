import { inTransaction } from "@/lib/db/engine/database";
import {
  findMfaAttempt,
  findTransaction,
  updateMfaAttempt,
  type AttemptRow,
} from "@/lib/db/mfa/attempts";
import type { RecordKey } from "@/lib/model/lists/list";
import { PUSH_TTL, type Transaction, type Verdict } from "@/lib/model/mfa/mfa";
import { personActor } from "@/lib/model/people/actor";
import { isProblem, problem } from "@/lib/model/problem";
import { HOUR, MINUTE, SECOND } from "@/lib/model/time/time";
import { audited } from "@/lib/server/core/audit/audited";
import type { JobKind } from "@/lib/server/core/jobs/job";
import type { Services } from "@/lib/server/core/services";
import {
  attemptLock,
  FOLLOW_EVERY,
  noteVerdict,
  PUSH_JOB,
  transactionOf,
  storedVerdict,
  type Tester,
} from "./attempts";
import { countFailure } from "./limits";
import { mfaOf } from "./users";

const POLL_WITHIN = 8 * SECOND;
/** How long after a push Parapet keeps asking a service that cannot say what became of it. */
const ASK_FOR = HOUR;

/** The address is that of the request which is being served, if any. */
type Follower = Services & { address?: string };

/** The same error whether it does not exist or is someone else's. */
export async function ownTransaction(
  { db, actor }: Tester,
  { account, id }: RecordKey,
): Promise<AttemptRow> {
  const row = await findTransaction(db, { account, transactionId: id, by: actor.email });
  if (!row) throw problem(404, "You have started no transaction with this id.");
  return row;
}

type Step = { verdict: Transaction } & Partial<
  Pick<AttemptRow, "referenceAccepted" | "wrongReferences">
>;

/** Changes an attempt under a lock, starting from its current row, so that it gets only one verdict. */
async function changeAttempt(
  services: Follower,
  known: AttemptRow,
  step: (row: AttemptRow) => Step | undefined,
): Promise<Transaction> {
  const { db, now, address } = services;
  return inTransaction(db, attemptLock(known.id), async (trx) => {
    const before = (await findMfaAttempt(trx, known.id)) ?? known;
    const next = step(before);
    if (!next) return transactionOf(before, now());
    const { verdict, ...more } = next;
    const change = { ...more, ...storedVerdict(verdict) };
    await updateMfaAttempt(trx, before.id, change);
    if (verdict.state === "denied") await countFailure(trx, before, now());

    // A poll is a read, and so is not audited. Its verdict must be.
    const { by, account, username: target, method } = before;
    if (verdict.state !== "pending" && method !== "qrcode" && !verdict.cancelled) {
      await audited(
        { ...services, db: trx },
        {
          event: "mfa.answered",
          via: "upstream",
          actor: personActor(by),
          address,
          account,
          target,
        },
        (note) => noteVerdict(note, verdict, { method }),
      );
    }
    return transactionOf({ ...before, ...change }, now());
  });
}

/** Moves a pending transaction on. One whose time has run out expires instead. */
export function advance(
  services: Follower,
  known: AttemptRow,
  step: (row: AttemptRow, latest: Transaction) => Step,
): Promise<Transaction> {
  return changeAttempt(services, known, (row) => {
    if (row.state !== "pending") return undefined;
    const latest = transactionOf(row, services.now());
    return latest.state === "pending" ? step(row, latest) : { verdict: latest };
  });
}

/** An approval verifies a caller only together with the reference. */
export function withReference(push: Verdict, accepted: boolean): Verdict {
  return push.state === "authorized" && !accepted
    ? { state: "pending", progress: "approved" }
    : push;
}

async function askAbout(services: Services, row: AttemptRow): Promise<Verdict> {
  return (await mfaOf(services, row.account)).push(row.transactionId ?? "", POLL_WITHIN);
}

/**
 * An approval counts only before the deadline. A denial is recorded as a warning however late it
 * comes.
 */
function recordResponse(
  services: Follower,
  known: AttemptRow,
  push: Verdict,
): Promise<Transaction> {
  if (push.state === "denied") {
    return changeAttempt(services, known, ({ state }) =>
      state === "pending" || state === "expired" ? { verdict: push } : undefined,
    );
  }
  return advance(services, known, (row, current) => {
    // A slower poll that was made before the approval must not undo it.
    if (current.progress === "approved") return { verdict: current };
    if (services.now() >= row.at + PUSH_TTL) return { verdict: transactionOf(row, Infinity) };
    const needsReference = row.method === "callerCheck" && row.referenceAccepted === 0;
    return { verdict: withReference(push, !needsReference) };
  });
}

export async function pollTransaction(context: Tester, key: RecordKey): Promise<Transaction> {
  const row = await ownTransaction(context, key);
  const latest = transactionOf(row, context.now());
  if (latest.state !== "pending" || latest.progress === "approved" || row.method === "qrcode") {
    return row.state === latest.state ? latest : advance(context, row, () => ({ verdict: latest }));
  }
  const late = context.now() >= row.at + PUSH_TTL;
  return recordResponse(
    context,
    row,
    late ? transactionOf(row, Infinity) : await askAbout(context, row),
  );
}

/** A cancelled push stays on the phone, where it can still be denied, so it is followed too. */
async function followPush(services: Services, id: string): Promise<number | null> {
  const { db, now } = services;
  const row = await findMfaAttempt(db, id);
  if (!row || (row.state !== "pending" && row.state !== "expired")) return null;
  const isLate = now() >= row.at + PUSH_TTL;
  const push = await askAbout(services, row).catch((error: unknown) => {
    if (isProblem(error)) return undefined;
    throw error;
  });
  if (!push && !isLate) return now() + FOLLOW_EVERY;

  const latest = await recordResponse(services, row, push ?? transactionOf(row, Infinity));
  // Only the caller's reference is missing, and the deadline for that is left to meet.
  if (latest.state === "pending" && latest.progress === "approved") return row.expiresAt;
  if (!push) return now() < row.at + ASK_FOR ? now() + MINUTE : null;
  return push.state === "pending" && !isLate ? now() + FOLLOW_EVERY : null;
}

/** Learns each push's verdict, whether or not a browser is still waiting for it. */
export function pushJob(services: Services): JobKind {
  return { name: PUSH_JOB, parallel: 16, run: ({ subject }) => followPush(services, subject) };
}

export async function giveUp(context: Tester, key: RecordKey): Promise<Transaction> {
  const row = await ownTransaction(context, key);
  await context.note({ target: row.username, details: { method: row.method } });
  return advance(context, row, () => ({
    verdict: { state: "expired", cancelled: true, message: "Cancelled before an answer came." },
  }));
}
