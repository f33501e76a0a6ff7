// What should become of an isolation that has reached its end.
import { unclaimedActions } from "@/lib/db/actions";
import { openIncidentTimes } from "@/lib/db/device-incidents";
import { supersededTargets } from "@/lib/db/operation-targets";
import { isCutOff, type Device, type IsolationRecord } from "@/lib/model/device";
import { HOUR } from "@/lib/model/time";
import { mirroredIncidents } from "@/lib/server/incidents/mirror";
import type { Services } from "@/lib/server/setup/services";
import { pollStateOf } from "@/lib/server/sync/freshness";
import { orFailure } from "@/lib/upstream/failure";
import { readDevices } from "./reads";

const TOO_LATE = HOUR;

/** A device whose isolation has an end that Parapet has not yet acted on. */
export interface Timed {
  device: Device;
  record: IsolationRecord;
  endsAt: number;
}

export type Verdict = "release" | "void" | "wait" | { reminder: string };

export function timed(devices: Iterable<Device>): Timed[] {
  return [...devices].flatMap((device) => {
    const record = device.isolationRecord;
    return record?.until && record.note === null
      ? { device, record, endsAt: Date.parse(record.until) }
      : [];
  });
}

/** Releases only on fresh knowledge: of the device, and of incidents up to the end itself. */
export async function judge(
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
  const ids = ready.map(({ id }) => id);
  const live = ids.length > 0 ? await orFailure(readDevices(services, account, ids)) : undefined;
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
    const shown = live?.value?.get(id);
    if (!shown) return "wait";
    if (!isCutOff(shown)) return "void";
    const newer = incidents.get(id)?.some((detectedAt) => detectedAt > Date.parse(record.since));
    return newer
      ? { reminder: "It was not released, because it has a newer open incident." }
      : "release";
  };
}
