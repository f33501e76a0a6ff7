import { unclaimedActions } from "@/lib/db/actions";
import { openIncidentTimes } from "@/lib/db/device-incidents";
import { changeIsolationRecords, devicesIsolatedBy, findDevices } from "@/lib/db/devices";
import { inTransaction } from "@/lib/db/engines";
import { readSecurity } from "@/lib/db/security";
import { supersededTargets } from "@/lib/db/operation-targets";
import { isCutOff, type Device, type IsolationRecord } from "@/lib/model/device";
import { approvalReason, MOST_UNAPPROVED_ISOLATIONS } from "@/lib/model/operation-rules";
import { HOUR, SECOND } from "@/lib/model/time";
import { audited } from "@/lib/server/audit/audited";
import { mirroredIncidents } from "@/lib/server/incidents/mirror";
import type { Job, JobKind } from "@/lib/server/jobs/job";
import { storeOperation } from "@/lib/server/operations/request";
import { OPERATIONS_LOCK } from "@/lib/server/operations/worker";
import type { Services } from "@/lib/server/setup/services";
import { pollStateOf } from "@/lib/server/sync/freshness";
import { mirrorLock } from "@/lib/server/sync/resource";
import { orFailure } from "@/lib/upstream/failure";
import { ISOLATION_END_JOB } from "./isolations";
import { readDevices } from "./reads";

const TOO_LATE = HOUR;
const LOOK_AGAIN = 5 * SECOND;

/** A device whose isolation has an end that Parapet has not yet acted on. */
interface Timed {
  device: Device;
  record: IsolationRecord;
  endsAt: number;
}

type Verdict = "release" | "void" | "wait" | { reminder: string };

function timed(devices: Iterable<Device>): Timed[] {
  return [...devices].flatMap((device) => {
    const record = device.isolationRecord;
    return record?.until && record.note === null
      ? { device, record, endsAt: Date.parse(record.until) }
      : [];
  });
}

/** Releases only on fresh knowledge: of the device, and of incidents up to the end itself. */
async function judge(
  services: Services,
  operationId: string,
  account: string,
  due: Timed[],
): Promise<(one: Timed) => Verdict> {
  const { db, now } = services;
  const releases = due.filter(
    ({ record, endsAt }) => record.onExpiry === "release" && now() - endsAt <= TOO_LATE,
  );
  const poll = await pollStateOf(db, mirroredIncidents, account);
  const ready = releases
    .filter(({ endsAt }) => (poll.succeededAt ?? 0) >= endsAt)
    .map(({ device }) => device);
  const live =
    ready.length > 0
      ? (
          await orFailure(
            readDevices(
              services,
              account,
              ready.map(({ id }) => id),
            ),
          )
        ).value
      : undefined;
  const incidents = await openIncidentTimes(db, account, ready);
  const superseded = await supersededTargets(db, operationId, account);
  const earliest = Math.min(...due.map(({ record }) => Date.parse(record.since)));
  const elsewhere = (await unclaimedActions(db, account, earliest, now())).filter(
    ({ command, status }) => command === "isolate" && status !== "failed",
  );

  return ({ device: { id }, record, endsAt }) => {
    if (elsewhere.some(({ entityId }) => entityId === id)) return "void";
    if (record.onExpiry === "remind") return { reminder: "The isolation has reached its end." };
    if (superseded.has(id))
      return { reminder: "It was not released, because a newer operation concerns its isolation." };
    if (now() - endsAt > TOO_LATE)
      return {
        reminder: "It was not released, because Parapet could not do so within an hour of the end.",
      };
    const shown = live?.get(id);
    if (!shown) return "wait";
    if (!isCutOff(shown)) return "void";
    const newer = incidents.get(id)?.some((detectedAt) => detectedAt > Date.parse(record.since));
    return newer
      ? { reminder: "It was not released, because it has a newer open incident." }
      : "release";
  };
}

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
      const held = timed(
        (
          await findDevices(
            trx,
            account,
            due.map(({ device }) => device.id),
          )
        ).values(),
      );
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
