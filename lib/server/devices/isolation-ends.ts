// The job that carries out the verdicts on isolations that have reached their end.
import { changeIsolationRecords, devicesIsolatedBy, findDevices } from "@/lib/db/devices";
import { inTransaction } from "@/lib/db/engines";
import { readSecurity } from "@/lib/db/security";
import { approvalReason, MOST_UNAPPROVED_ISOLATIONS } from "@/lib/model/operation-rules";
import { SECOND } from "@/lib/model/time";
import { audited } from "@/lib/server/audit/audited";
import type { Job, JobKind } from "@/lib/server/jobs/job";
import { storeOperation } from "@/lib/server/operations/request";
import { OPERATIONS_LOCK } from "@/lib/server/operations/worker";
import type { Services } from "@/lib/server/setup/services";
import { mirrorLock } from "@/lib/server/sync/resource";
import { judge, timed, type Timed, type Verdict } from "./isolation-verdict";
import { ISOLATION_END_JOB } from "./isolations";

const LOOK_AGAIN = 5 * SECOND;

/** The verdicts and the release that follows from them are stored together, so it is requested once. */
function carryOut(
  services: Services,
  job: Job,
  account: string,
  due: Timed[],
  verdictOf: (one: Timed) => Verdict,
): Promise<object> {
  return job.write(OPERATIONS_LOCK, (outer) =>
    inTransaction(outer, mirrorLock(account), async (trx) => {
      const ids = due.map(({ device }) => device.id);
      const held = timed((await findDevices(trx, account, ids)).values());
      // One may have been extended, released or isolated again while the upstream was being read.
      const standing = held.filter(
        ({ record, endsAt }) => record.operationId === job.subject && endsAt <= services.now(),
      );
      const verdicts = new Map(standing.map((one) => [one.device.id, verdictOf(one)]));
      await changeIsolationRecords(
        trx,
        account,
        [...verdicts.keys()],
        ({ id, isolationRecord: record }) => {
          const verdict = verdicts.get(id) ?? "wait";
          if (verdict === "void" || !record) return null;
          if (verdict === "wait") return record;
          return {
            ...record,
            note: verdict === "release" ? "Its release was requested." : verdict.reminder,
          };
        },
      );

      const deed = { kind: "release", options: {} } as const;
      const { twoPersonRule } = await readSecurity(trx);
      const ending = (await devicesIsolatedBy(trx, job.subject)).map(({ type }) => type);
      // The rule may have been switched on since the device was isolated.
      const reasonToWait = ({ device, record }: Timed): string | null => {
        const permissions = record.needsApproval ? [] : (["operations:unattended"] as const);
        const types = ending.length > MOST_UNAPPROVED_ISOLATIONS ? ending : [device.type];
        return approvalReason({ permissions, twoPersonRule }, deed, types);
      };
      const releasing = standing.filter(({ device }) => verdicts.get(device.id) === "release");
      const releases: string[] = [];
      for (const why of new Set(releasing.map(reasonToWait))) {
        const group = releasing.filter((one) => reasonToWait(one) === why);
        const [first] = group;
        if (!first) continue;
        const targets = group.map(({ device: { id, hostName } }) => ({
          account,
          id,
          label: hostName,
        }));
        const reason = `The isolation reached its end. It was for: ${first.record.reason}`;
        const who = {
          requestedBy: first.record.by,
          approvalReason: why,
        };
        releases.push(await storeOperation(trx, services.now(), { deed, targets, reason, ...who }));
      }
      return { devices: verdicts.size, releases };
    }),
  );
}

async function endIsolations(services: Services, job: Job): Promise<number | null> {
  const { db, now } = services;
  const due = timed(await devicesIsolatedBy(db, job.subject)).filter(
    ({ endsAt }) => endsAt <= now(),
  );
  for (const account of new Set(due.map(({ device }) => device.account))) {
    const inAccount = due.filter(({ device }) => device.account === account);
    const verdictOf = await judge(services, job.subject, account, inAccount);
    if (inAccount.every((one) => verdictOf(one) === "wait")) continue;
    const deed = {
      event: "isolation.ended",
      actor: "Parapet",
      via: "timer",
      account,
      target: job.subject,
    } as const;
    await audited(services, deed, async (note) =>
      note({ details: { ...(await carryOut(services, job, account, inAccount, verdictOf)) } }),
    );
  }
  const ends = timed(await devicesIsolatedBy(db, job.subject)).map(({ endsAt }) =>
    endsAt > now() ? endsAt : now() + LOOK_AGAIN,
  );
  return ends.length > 0 ? Math.min(...ends) : null;
}

export function isolationEndJob(services: Services): JobKind {
  return { name: ISOLATION_END_JOB, parallel: 16, run: (job) => endIsolations(services, job) };
}
