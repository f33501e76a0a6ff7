import { inTransaction } from "@/lib/db/engines";
import { findTransaction, updateMfaAttempt, type AttemptRow } from "@/lib/db/mfa-attempts";
import type { RecordKey } from "@/lib/model/list";
import { PUSH_LASTS, type Transaction, type Verdict } from "@/lib/model/mfa";
import { problem } from "@/lib/model/problem";
import { SECOND } from "@/lib/model/time";
import { audited } from "@/lib/server/audit/audited";
import { noteVerdict, standingOf, storedVerdict, type Tester } from "./attempts";
import { countFailure } from "./limits";
import { mfaOf } from "./users";

const POLL_WITHIN = 8 * SECOND;

/** The same answer whether it does not exist or is someone else's. */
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

/** Moves a pending transaction on, one request at a time, so that its verdict is reached once. */
export async function advance(
  context: Tester,
  known: AttemptRow,
  step: (row: AttemptRow, standing: Transaction) => Step,
): Promise<Transaction> {
  const { db, now, actor, address } = context;
  const key = { account: known.account, id: known.transactionId ?? "" };
  const { row, ended } = await inTransaction(db, `mfa:${known.id}`, async (trx) => {
    const before = await ownTransaction({ ...context, db: trx }, key);
    if (before.state !== "pending") return { row: before, ended: false };
    const standing = standingOf(before, now());
    const { verdict, ...more } =
      standing.state === "pending" ? step(before, standing) : { verdict: standing };
    const change = { ...more, ...storedVerdict(verdict) };
    await updateMfaAttempt(trx, before.id, change);
    if (verdict.state === "denied") await countFailure(trx, before, now());
    return { row: { ...before, ...change }, ended: verdict.state !== "pending" };
  });

  const standing = standingOf(row, now());
  // A poll is a read, and so is not audited. Its verdict must be.
  if (ended && row.method !== "qrcode" && !standing.cancelled) {
    const deed = { actor: actor.email, address, account: row.account, target: row.username };
    await audited(context, { ...deed, event: "mfa.answered", via: "upstream" }, (note) =>
      noteVerdict(note, standing, { method: row.method }),
    );
  }
  return standing;
}

/** An approval verifies a caller only together with the reference. */
export function withReference(push: Verdict, accepted: boolean): Verdict {
  return push.state === "authorized" && !accepted
    ? { state: "pending", progress: "approved" }
    : push;
}

export async function pollTransaction(context: Tester, key: RecordKey): Promise<Transaction> {
  const row = await ownTransaction(context, key);
  const standing = standingOf(row, context.now());
  if (standing.state !== "pending" || standing.progress === "approved" || row.method === "qrcode") {
    return row.state === standing.state
      ? standing
      : advance(context, row, () => ({ verdict: standing }));
  }
  const late = context.now() >= row.at + PUSH_LASTS;
  const push: Verdict = late
    ? standingOf(row, Infinity)
    : await (await mfaOf(context, key.account)).push(key.id, POLL_WITHIN);
  return advance(context, row, ({ method, referenceAccepted }, current) => {
    // A slower poll that was made before the approval must not undo it.
    if (current.progress === "approved") return { verdict: current };
    return { verdict: withReference(push, method !== "callerCheck" || referenceAccepted === 1) };
  });
}

export async function giveUp(context: Tester, key: RecordKey): Promise<Transaction> {
  const row = await ownTransaction(context, key);
  await context.note({ target: row.username, details: { method: row.method } });
  return advance(context, row, () => ({
    verdict: { state: "expired", cancelled: true, message: "Cancelled before an answer came." },
  }));
}
