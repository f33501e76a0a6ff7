import type { Freshness, MissingData } from "@/lib/model/lists/list";
import { distinctMissingData } from "@/lib/model/overview/figures";
import type { Need, Needs } from "@/lib/model/overview/needs";
import { can } from "@/lib/model/people/people";
import { MINUTE, SECOND } from "@/lib/model/time/time";
import type { Context } from "@/lib/server/core/context";
import { coverage, type Coverage } from "@/lib/server/core/sync/freshness";
import { mirroredDevices } from "@/lib/server/devices/mirror";
import { mirroredEvents } from "@/lib/server/events/mirror";
import { mirroredIncidents } from "@/lib/server/incidents/mirror";

const resources = [mirroredIncidents, mirroredDevices, mirroredEvents];

/** How long after its next read was due a sync that reports no failure counts as stopped. */
const STOPPED_AFTER = 10 * MINUTE;

/** No isolation or new hit can hide in an endpoint service that an account lacks, or in old events. */
function missingDataOf({ resource, missingData }: Coverage): MissingData[] {
  if (resource === mirroredIncidents.name) return missingData;
  return missingData.filter(({ noAccess, before }) => !noAccess && before === undefined);
}

function hasStopped(part: Coverage, now: number): boolean {
  const { asOf, everySeconds, lastError, doubted } = part;
  if (missingDataOf(part).length === 0) return false;
  if (lastError !== null) return true;
  if (asOf === null || doubted !== null) return false;
  return now - Date.parse(asOf) > 2 * everySeconds * SECOND + STOPPED_AFTER;
}

/** How well the sources of the other needs have been read, and one need for each that has stopped. */
export async function stateOfSyncs(
  context: Context,
  account: string | undefined,
): Promise<Freshness & Pick<Needs, "items">> {
  const { parts: all } = await coverage(context, context.actor.scope, resources, account);
  const parts = all.filter(({ switchedOff }) => !switchedOff);
  const oldestOf = (some: Coverage[]): string | null =>
    some.flatMap(({ asOf }) => asOf ?? []).sort()[0] ?? null;

  const items = resources.flatMap(({ name, noun }): Need | [] => {
    const stopped = parts.filter((one) => one.resource === name && hasStopped(one, context.now()));
    const [missing] = stopped.flatMap(missingDataOf);
    if (!missing) return [];
    return {
      kind: "sync",
      key: name,
      title: `The sync of ${noun.many} has stopped`,
      detail: missing.reason,
      path: can(context.actor, "sync:start") ? "/settings/status" : `/${name}`,
      accounts: stopped.map((part) => part.account),
      threat: null,
      since: oldestOf(stopped),
    };
  });
  return {
    items,
    asOf: oldestOf(parts),
    incomplete: distinctMissingData(parts.flatMap(missingDataOf)),
  };
}
