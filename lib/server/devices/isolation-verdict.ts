// What should become of an isolation that has reached its end.
import { unclaimedActions } from "@/lib/db/actions/actions";
import type { Isolation } from "@/lib/db/devices/isolations";
import { openIncidentTimes } from "@/lib/db/incidents/device-incidents";
import { supersededTargets } from "@/lib/db/operations/operation-targets";
import { isCutOff } from "@/lib/model/devices/device";
import { HOUR } from "@/lib/model/time/time";
import type { Services } from "@/lib/server/core/services";
import { pollStateOf } from "@/lib/server/core/sync/freshness";
import { mirroredIncidents } from "@/lib/server/incidents/mirror";
import { orFailure } from "@/lib/upstream/failure";
import { readDevices } from "./reads";

const TOO_LATE = HOUR;

/** An isolation with an end that Parapet has not yet acted on. */
export type Timed = Isolation & { until: number };

export type Verdict = "release" | "void" | "wait" | { reminder: string };

export function timed(isolations: Isolation[]): Timed[] {
  return isolations.filter((one): one is Timed => one.until !== null && one.note === null);
}

/** Releases only on fresh knowledge: of the device, and of incidents up to the end itself. */
export async function judge(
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
