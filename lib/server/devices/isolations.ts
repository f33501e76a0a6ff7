// Keeps the record of who isolated a device, why and until when.
import { findDeviceClasses } from "@/lib/db/accounts/protected-devices";
import { findDevices } from "@/lib/db/devices/devices";
import {
  latestIsolations,
  saveIsolations,
  updateIsolations,
  type Isolation,
} from "@/lib/db/devices/isolations";
import { inTransaction, type Db, type Transaction } from "@/lib/db/engine/database";
import { scheduleJob } from "@/lib/db/jobs/jobs";
import type { Target } from "@/lib/db/operations/operation-targets";
import { findPerson } from "@/lib/db/people/people";
import { readSecurity } from "@/lib/db/people/security";
import { isCutOff, type Device, type IsolationRecord } from "@/lib/model/devices/device";
import type { RecordKey } from "@/lib/model/lists/list";
import type { Operation } from "@/lib/model/operations/operation";
import { guardedPart, MAX_UNAPPROVED_ISOLATIONS } from "@/lib/model/operations/operation-rules";
import { can } from "@/lib/model/people/people";
import { invalid, problem } from "@/lib/model/problem";
import { toIso } from "@/lib/model/time/time";
import type { Context } from "@/lib/server/core/context";
import { mirrorLock } from "@/lib/server/core/sync/resource";
import { storedDevice, shownDevice } from "./detail";
import { checkFuture } from "./plans";

/** Its subject is the operation that isolated. */
export const ISOLATION_END_JOB = "isolation-end";

const idsOf = (records: readonly { id: string }[]): string[] => records.map(({ id }) => id);

/** If a lagging read ended an isolation before it took effect, its own operation records it again. */
function isReplaced(earlier: Isolation, operationId: string, sentAt: number): boolean {
  return earlier.operationId === operationId
    ? earlier.isOver === 1 && earlier.tookHold === 0
    : earlier.since <= sentAt;
}

/** Replaces the record of any earlier isolation, and with it that one's end. */
export async function recordIsolations(
  db: Db,
  operation: Operation,
  { until, onExpiry }: Pick<IsolationRecord, "until" | "onExpiry">,
  account: string,
  isolated: { id: string; sentAt: number; wasCutOff?: boolean | undefined }[],
): Promise<void> {
  if (isolated.length === 0) return;
  const { id: operationId, requestedBy: by, reason, accounts } = operation;
  const requester = await findPerson(db, by);
  const vouchedFor =
    operation.approvedBy !== null || (requester && can(requester, "operations:unattended"));
  const { twoPersonRule } = await readSecurity(db);
  const isLarge = operation.targetCount > MAX_UNAPPROVED_ISOLATIONS;
  const end = until === null ? null : Date.parse(until);

  await inTransaction(db, mirrorLock(account), async (trx) => {
    const latest = await latestIsolations(trx, account, idsOf(isolated));
    const fresh = isolated.filter(({ id, sentAt }) => {
      const earlier = latest.get(id);
      return !earlier || isReplaced(earlier, operationId, sentAt);
    });
    if (fresh.length === 0) return;
    const devices = await findDevices(trx, account, idsOf(fresh));
    const sentLast = fresh.reduce((last, { sentAt }) => Math.max(last, sentAt), 0);
    const classOf = await findDeviceClasses(trx, account, idsOf(fresh), sentLast);
    const rows = fresh.map(({ id, sentAt, wasCutOff }): Isolation => {
      const [device, earlier] = [devices.get(id), latest.get(id)];
      // An analyst may end their own isolation, but not someone else's by isolating again briefly.
      const endsAnother =
        !vouchedFor && ((wasCutOff ?? (!device || isCutOff(device))) || earlier?.isOver === 0);
      const isGuarded = twoPersonRule && (isLarge || guardedPart([classOf(id)]) !== null);
      return {
        account,
        id,
        hostName: device?.hostName ?? earlier?.hostName ?? id,
        operationId,
        accounts: JSON.stringify(accounts),
        author: by,
        reason,
        since: sentAt,
        until: end,
        // An approval that came after the end must not release the device the moment it is isolated.
        onExpiry: end !== null && end <= sentAt ? "remind" : onExpiry,
        needsApproval: Number(endsAnother || isGuarded),
        note: null,
        releaseId: null,
        tookHold: 0,
        isOver: 0,
      };
    });
    await saveIsolations(trx, account, rows);
    if (end !== null)
      await scheduleJob(trx, { kind: ISOLATION_END_JOB, subject: operationId }, end);
  });
}

/** Ends the isolations that a release has undone, even those that were never seen to take effect. */
export function recordReleases(
  trx: Transaction,
  account: string,
  released: Target[],
): Promise<void> {
  return inTransaction(trx, mirrorLock(account), async () => {
    const latest = await latestIsolations(trx, account, idsOf(released));
    const undone = released.filter(({ id, sentAt }) => {
      const isolation = latest.get(id);
      return isolation?.isOver === 0 && isolation.since <= (sentAt ?? 0);
    });
    await updateIsolations(trx, account, idsOf(undone), { isOver: 1 });
  });
}

/** An earlier end may release a device, so it needs someone who can release without approval. */
export async function moveEnd(context: Context, key: RecordKey, end: number): Promise<Device> {
  const until = toIso(end);
  await context.note({ details: { until } });
  checkFuture(context, end);
  return inTransaction(context.db, mirrorLock(key.account), async (trx) => {
    const { isolationRecord: record } = await storedDevice({ db: trx }, key);
    if (!record) throw problem(409, "This device has no isolation that was made through Parapet.");
    // The release is requested in the isolator's name, so whoever moved the end could also approve
    // it.
    const { twoPersonRule } = await readSecurity(trx);
    const classOf = await findDeviceClasses(trx, key.account, [key.id], context.now());
    const isGuarded =
      twoPersonRule && (record.needsApproval || guardedPart([classOf(key.id)]) !== null);
    const mayShorten = can(context.actor, "operations:unattended") && !isGuarded;
    if (record.until !== null && until < record.until && !mayShorten) {
      throw invalid("until", "is before the present end. To end it sooner, request a release");
    }
    await updateIsolations(trx, key.account, [key.id], { until: end, note: null, releaseId: null });
    await scheduleJob(trx, { kind: ISOLATION_END_JOB, subject: record.operationId }, end);
    return shownDevice({ ...context, db: trx }, key);
  });
}
