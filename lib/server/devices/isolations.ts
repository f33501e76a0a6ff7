// Who isolated a device, why and until when. The upstream keeps none of this.
import { changeIsolationRecords } from "@/lib/db/devices";
import { inTransaction } from "@/lib/db/engines";
import { scheduleJob } from "@/lib/db/jobs";
import { findPerson } from "@/lib/db/people";
import { readSecurity } from "@/lib/db/security";
import { isCutOff, type Device, type IsolationRecord } from "@/lib/model/device";
import type { RecordKey } from "@/lib/model/list";
import type { Operation } from "@/lib/model/operation";
import { guardedPart, MOST_UNAPPROVED_ISOLATIONS } from "@/lib/model/operation-rules";
import { can } from "@/lib/model/people";
import { invalid, problem } from "@/lib/model/problem";
import { toIso } from "@/lib/model/time";
import type { Context } from "@/lib/server/setup/context";
import type { Services } from "@/lib/server/setup/services";
import { mirrorLock } from "@/lib/server/sync/resource";
import { heldDevice } from "./detail";
import { checkFuture } from "./plans";

/** Its subject is the operation that isolated. */
export const ISOLATION_END_JOB = "isolation-end";

/** Replaces the record of any earlier isolation, and with it that one's end. */
export async function recordIsolations(
  { db }: Services,
  operation: Operation,
  { until, onExpiry }: Pick<IsolationRecord, "until" | "onExpiry">,
  { account, ids, sentAt }: { account: string; ids: string[]; sentAt: number },
): Promise<void> {
  if (ids.length === 0) return;
  const { id: operationId, requestedBy: by, reason } = operation;
  const requester = await findPerson(db, by);
  const vouchedFor =
    operation.approvedBy !== null || (requester && can(requester, "operations:unattended"));
  const { twoPersonRule } = await readSecurity(db);
  const isLarge = operation.targetCount > MOST_UNAPPROVED_ISOLATIONS;
  const since = toIso(sentAt);
  // An approval that came after the end must not release the device the moment it is isolated.
  const end = { until, onExpiry: until !== null && until <= since ? "remind" : onExpiry } as const;

  await inTransaction(db, mirrorLock(account), async (trx) => {
    await changeIsolationRecords(trx, account, ids, (device) => {
      const held = device.isolationRecord;
      if (held && (held.operationId === operationId || held.since > since)) return held;
      // An analyst may end their own isolation, but not someone else's by isolating again briefly.
      const endsAnother = !vouchedFor && (isCutOff(device) || held !== null);
      const isGuarded = twoPersonRule && (isLarge || guardedPart([device.type]) !== null);
      const needsApproval = endsAnother || isGuarded;
      return { operationId, by, reason, since, ...end, needsApproval, note: null };
    });
    if (until !== null)
      await scheduleJob(trx, { kind: ISOLATION_END_JOB, subject: operationId }, Date.parse(until));
  });
}

/** Bringing an end forward may release a device, so it takes someone who need not ask for that. */
export async function moveEnd(context: Context, key: RecordKey, end: number): Promise<Device> {
  const until = toIso(end);
  await context.note({ details: { until } });
  checkFuture(context, end);
  return inTransaction(context.db, mirrorLock(key.account), async (trx) => {
    const { isolationRecord: record, type } = await heldDevice({ db: trx }, key);
    if (!record) throw problem(409, "This device has no isolation that was made through Parapet.");
    // The release is requested in the isolator's name, so whoever hastened it could approve it too.
    const { twoPersonRule } = await readSecurity(trx);
    const isGuarded = twoPersonRule && (record.needsApproval || guardedPart([type]) !== null);
    const mayShorten = can(context.actor, "operations:unattended") && !isGuarded;
    if (record.until !== null && until < record.until && !mayShorten) {
      throw invalid("until", "is before the present end. To end it sooner, request a release");
    }
    await changeIsolationRecords(trx, key.account, [key.id], () => ({
      ...record,
      until,
      note: null,
    }));
    await scheduleJob(trx, { kind: ISOLATION_END_JOB, subject: record.operationId }, end);
    return heldDevice({ db: trx }, key);
  });
}
