// What is kept of a test or a caller check, and what the audit log is told of it.
import { randomUUID } from "node:crypto";
import { fromJson } from "@/lib/db/engine/columns";
import { inTransaction } from "@/lib/db/engine/database";
import { scheduleJob } from "@/lib/db/jobs/jobs";
import { insertMfaAttempt, type AttemptRow, type MfaUser } from "@/lib/db/mfa/attempts";
import type { AuditOutcome } from "@/lib/model/audit/audit";
import {
  transaction,
  type AttemptMethod,
  type Transaction,
  type Verdict,
  type VerdictState,
} from "@/lib/model/mfa/mfa";
import { SECOND, toIso } from "@/lib/model/time/time";
import type { AuditNote } from "@/lib/server/core/audit/audited";
import type { Services } from "@/lib/server/core/services";

/** Its subject is an attempt. */
export const PUSH_JOB = "mfa.push";
export const FOLLOW_EVERY = 2 * SECOND;

export const attemptLock = (id: string): string => `mfa:${id}`;

/** Whoever makes an attempt: a person at the helpdesk, or one who is signing in. */
export interface Tester extends Services {
  note: AuditNote;
  actor: { email: string };
  address: string;
}

const outcomes: Record<VerdictState, AuditOutcome> = {
  pending: "succeeded",
  authorized: "succeeded",
  denied: "refused",
  expired: "failed",
  failed: "failed",
};

/** A verdict is a 200 whatever it says, and the audit log must not call a refusal a success. */
export function noteVerdict(
  note: AuditNote,
  { state, code }: Verdict,
  details: object = {},
): Promise<void> {
  return note({ outcome: outcomes[state], details: { ...details, verdict: state, code } });
}

export function storedVerdict({
  id,
  qr,
  expires,
  referenceAccepted,
  ...verdict
}: Transaction): Pick<AttemptRow, "state" | "verdict"> {
  return { state: verdict.state, verdict: JSON.stringify(verdict) };
}

export async function recordAttempt(
  { db, now, actor, note }: Tester,
  { account, username }: MfaUser,
  method: AttemptMethod,
  verdict: Transaction,
  more: Partial<Pick<AttemptRow, "expiresAt" | "referenceDigest">> = {},
): Promise<void> {
  const id = randomUUID();
  const row = {
    id,
    account,
    username,
    method,
    by: actor.email,
    at: now(),
    ...storedVerdict(verdict),
    transactionId: verdict.id ?? null,
    expiresAt: null,
    referenceDigest: null,
    referenceAccepted: 0,
    wrongReferences: 0,
    ...more,
  } satisfies Omit<AttemptRow, "userKey">;
  await inTransaction(db, attemptLock(id), async (trx) => {
    await insertMfaAttempt(trx, row);
    if (verdict.state === "pending" && method !== "qrcode")
      await scheduleJob(trx, { kind: PUSH_JOB, subject: id }, row.at + FOLLOW_EVERY);
  });
  await noteVerdict(note, verdict, { method });
}

/** The transaction's current state, without calling the vendor. */
export function transactionOf(row: AttemptRow, now: number): Transaction {
  const stored = fromJson(transaction, row.verdict);
  const overdue = stored.state === "pending" && now >= (row.expiresAt ?? 0);
  const verdict: Transaction = overdue
    ? {
        state: "expired",
        whose: "user",
        message: "No answer came in time, so Parapet stopped waiting.",
      }
    : stored;
  return {
    ...verdict,
    id: row.transactionId ?? undefined,
    expires: toIso(row.expiresAt) ?? undefined,
    referenceAccepted: row.method === "callerCheck" ? row.referenceAccepted === 1 : undefined,
  };
}
