// The job that decides and carries out what happens to an isolation at its end.
import { findDeviceClasses } from "@/lib/db/accounts/protected-devices";
import { unclaimedActions } from "@/lib/db/actions/actions";
import { findDeviceTypes } from "@/lib/db/devices/devices";
import { isolationsMadeBy, updateIsolations, type Isolation } from "@/lib/db/devices/isolations";
import { inTransaction, type Transaction } from "@/lib/db/engine/database";
import { openIncidentTimes } from "@/lib/db/incidents/device-incidents";
import { supersededTargets } from "@/lib/db/operations/operation-targets";
import { readSecurity } from "@/lib/db/people/security";
import { isCutOff } from "@/lib/model/devices/device";
import { approvalReason, MAX_UNAPPROVED_ISOLATIONS } from "@/lib/model/operations/operation-rules";
import { clockActor } from "@/lib/model/people/actor";
import { HOUR, MINUTE, SECOND } from "@/lib/model/time/time";
import { audited } from "@/lib/server/core/audit/audited";
import type { Job, JobKind } from "@/lib/server/core/jobs/job";
import { storeOperation } from "@/lib/server/core/operations/request";
import { OPERATIONS_LOCK } from "@/lib/server/core/operations/worker";
import type { Services } from "@/lib/server/core/services";
import { pollStateOf } from "@/lib/server/core/sync/freshness";
import { mirrorLock } from "@/lib/server/core/sync/resource";
import { mirroredIncidents } from "@/lib/server/incidents/mirror";
import { orFailure } from "@/lib/upstream/failure";
import { reasonFor } from "./isolation-reasons";
import { ISOLATION_END_JOB } from "./isolations";
import { readDevices } from "./reads";

const TOO_LATE = HOUR;

/** An isolation with an end that Parapet has not yet acted on. */
type Timed = Isolation & { until: number };

type Verdict = "release" | "void" | "wait" | { reminder: string };

function timed(isolations: Isolation[]): Timed[] {
  return isolations.filter((one): one is Timed => one.until !== null && one.note === null);
}

/** Releases only on fresh knowledge: of the device, and of incidents up to the end itself. */
async function judge(
  services: Services,
  operationId: string,
  account: string,
  due: Timed[],
): Promise<(one: Timed) => Verdict> {
  const { db, now } = services;
  const poll = await pollStateOf(db, mirroredIncidents, account);
  const ids = due
    .filter(({ onExpiry, until }) => onExpiry === "release" && now() - until <= TOO_LATE)
    .filter(({ until }) => (poll.succeededAt ?? 0) >= until)
    .map(({ id }) => id);
  const live = ids.length > 0 ? await orFailure(readDevices(services, account, ids)) : undefined;
  const incidents = await openIncidentTimes(db, account, [...(live?.value?.values() ?? [])]);
  const superseded = await supersededTargets(db, operationId, account);
  const earliest = Math.min(...due.map(({ since }) => since));
  const isolatedElsewhere = new Set(
    (await unclaimedActions(db, account, earliest, now()))
      .filter(({ command, status }) => command === "isolate" && status !== "failed")
      .map(({ entityId }) => entityId),
  );

  return ({ id, since, until, onExpiry }) => {
    if (isolatedElsewhere.has(id)) return "void";
    if (onExpiry === "remind") return { reminder: "The isolation has reached its end." };
    if (superseded.has(id))
      return { reminder: "It was not released, because a newer operation concerns its isolation." };
    if (now() - until > TOO_LATE)
      return {
        reminder: "It was not released, because Parapet could not do so within an hour of the end.",
      };
    const shown = live?.value?.get(id);
    if (!shown) return "wait";
    if (!isCutOff(shown)) return "void";
    return incidents.get(id)?.some((firstSeen) => firstSeen > since)
      ? { reminder: "It was not released, because it has a newer open incident." }
      : "release";
  };
}

const LOOK_AGAIN = 5 * SECOND;
/** A device that the mirror lacks is looked for in the upstream's whole list. */
const LOOK_AGAIN_IF_GONE = MINUTE;

const idsOf = (isolations: Timed[]): string[] => isolations.map(({ id }) => id);

/** Requests one release for the devices that need no admin, and one for each reason to need one. */
async function requestReleases(
  trx: Transaction,
  now: number,
  account: string,
  due: Timed[],
  stillIsolated: number,
): Promise<string[]> {
  const spec = { kind: "release", options: {} } as const;
  const { twoPersonRule } = await readSecurity(trx);
  const classOf = await findDeviceClasses(trx, account, idsOf(due), now);
  const size = stillIsolated > MAX_UNAPPROVED_ISOLATIONS ? MAX_UNAPPROVED_ISOLATIONS + 1 : 1;
  // The rule may have been switched on since the device was isolated.
  const reasonToWait = ({ id, needsApproval }: Timed): string | null => {
    const permissions = needsApproval ? [] : (["operations:unattended"] as const);
    const together = Array.from({ length: size }, () => classOf(id));
    return approvalReason({ permissions, twoPersonRule }, spec, together);
  };
  const releases: string[] = [];
  for (const why of new Set(due.map(reasonToWait))) {
    const group = due.filter((one) => reasonToWait(one) === why);
    const [first] = group;
    if (!first) continue;
    const purpose = reasonFor([account], first);
    const releaseId = await storeOperation(trx, now, {
      spec,
      targets: group.map(({ id, hostName }) => ({ account, id, label: hostName })),
      reason: `The isolation reached its end.${purpose ? ` It was for: ${purpose}` : ""}`,
      actor: clockActor,
      requestedBy: first.author,
      approvalReason: why,
    });
    const note = "Its release was requested.";
    await updateIsolations(trx, account, idsOf(group), { note, releaseId });
    releases.push(releaseId);
  }
  return releases;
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
      const current = await isolationsMadeBy(trx, job.subject);
      const judged = new Map(due.map(({ id, until }) => [id, until]));
      // One may have been extended, released or isolated again while the upstream was being read.
      const unchanged = timed(current).filter(
        (one) => one.account === account && judged.get(one.id) === one.until,
      );
      const [voided, releasing]: [Timed[], Timed[]] = [[], []];
      const reminded = new Map<string, string[]>();
      for (const one of unchanged) {
        const verdict = verdictOf(one);
        if (verdict === "void") voided.push(one);
        else if (verdict === "release") releasing.push(one);
        else if (verdict !== "wait") {
          const ids = reminded.get(verdict.reminder) ?? [];
          ids.push(one.id);
          reminded.set(verdict.reminder, ids);
        }
      }
      await updateIsolations(trx, account, idsOf(voided), { isOver: 1 });
      for (const [note, ids] of reminded) await updateIsolations(trx, account, ids, { note });
      const releases = await requestReleases(
        trx,
        services.now(),
        account,
        releasing,
        current.length,
      );
      return { devices: unchanged.length, releases };
    }),
  );
}

async function endIsolations(services: Services, job: Job): Promise<number | null> {
  const { db, now } = services;
  const due = timed(await isolationsMadeBy(db, job.subject)).filter(({ until }) => until <= now());
  let pause = LOOK_AGAIN;
  for (const account of new Set(due.map((one) => one.account))) {
    const inAccount = due.filter((one) => one.account === account);
    const verdictOf = await judge(services, job.subject, account, inAccount);
    const mirrored = await findDeviceTypes(db, account, idsOf(inAccount));
    if (mirrored.size < inAccount.length) pause = LOOK_AGAIN_IF_GONE;
    if (inAccount.every((one) => verdictOf(one) === "wait")) continue;
    const spec = {
      event: "isolation.ended",
      actor: clockActor,
      via: "timer",
      account,
      target: job.subject,
    } as const;
    await audited(services, spec, async (note) =>
      note({ details: { ...(await carryOut(services, job, account, inAccount, verdictOf)) } }),
    );
  }
  const ends = timed(await isolationsMadeBy(db, job.subject)).map(({ until }) =>
    until > now() ? until : now() + pause,
  );
  return ends.length > 0 ? Math.min(...ends) : null;
}

export function isolationEndJob(services: Services): JobKind {
  return { name: ISOLATION_END_JOB, parallel: 16, run: (job) => endIsolations(services, job) };
}
