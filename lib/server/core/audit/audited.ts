import { randomUUID } from "node:crypto";
import { saveAuditRecord, type AuditEntry } from "@/lib/db/audit/audit";
import type { AuditEvent, AuditOutcome } from "@/lib/model/audit/audit";
import { actorLabel, type Actor } from "@/lib/model/people/actor";
import { isProblem } from "@/lib/model/problem";
import { toIso } from "@/lib/model/time/time";
import type { Services } from "@/lib/server/core/services";
import { isUpstreamProblem } from "@/lib/upstream/failure";

export interface AuditSubject {
  event: AuditEvent;
  actor: Actor;
  via: "browser" | "token" | "command" | "timer" | "rule" | "upstream";
  token?: AuditEntry["token"];
  address?: string | null;
  account?: string | undefined;
  target?: string | undefined;
}

/**
 * Stored at once, so that what was attempted is known even if the process dies during it. An
 * `outcome` is for work that ends without an error and yet did not succeed. An `event` is for work
 * that turns out to be less than what was asked, such as a change that only waits for approval.
 */
export type AuditNote = (
  addition: Partial<
    Pick<AuditEntry, "account" | "target" | "details" | "outcome"> & Pick<AuditSubject, "event">
  >,
) => Promise<void>;

function outcomeOf(error: unknown): AuditOutcome {
  if (isUpstreamProblem(error)) return error.failure.mayHaveActed ? "unknown" : "failed";
  return isProblem(error) && error.body.status < 500 ? "refused" : "failed";
}

/**
 * Writes the audit record before the work, so that nothing happens unrecorded, and then its
 * outcome.
 */
export async function audited<Result>(
  { db, now, log }: Services,
  subject: AuditSubject,
  work: (note: AuditNote) => Promise<Result>,
): Promise<Result> {
  let record: AuditEntry = {
    ...subject,
    id: randomUUID(),
    actor: actorLabel(subject.actor),
    timestamp: toIso(now()),
    address: subject.address ?? null,
    account: subject.account ?? null,
    target: subject.target ?? null,
    outcome: "unknown",
    details: {},
  };
  const save = (change: Partial<AuditEntry>): Promise<void> => {
    record = { ...record, ...change, details: { ...record.details, ...change.details } };
    // Both may be a caller's own text, noted before it is checked.
    const [account = null, target = null] = [record.account, record.target].map((text) =>
      text?.slice(0, 256),
    );
    return saveAuditRecord(db, { ...record, account, target });
  };
  // The work is done by now, so a failure to record it must not replace its result.
  const settle = (change: Partial<AuditEntry>): Promise<void> =>
    save(change).catch((error: unknown) => log.error({ err: error }, "An outcome was not audited"));

  let ending: AuditOutcome = "succeeded";
  await save({});
  try {
    const result = await work(({ outcome = ending, ...addition }) => {
      ending = outcome;
      return save(addition);
    });
    await settle({ outcome: ending });
    return result;
  } catch (error) {
    const details = { error: isProblem(error) ? error.message.slice(0, 1_000) : "Internal error" };
    await settle({ outcome: outcomeOf(error), details });
    throw error;
  }
}
