import type { IncidentContext } from "@/lib/model/investigation/incident-context";
import type { RecordKey } from "@/lib/model/lists/list";
import { fold } from "@/lib/model/search/fold";
import { counted } from "@/lib/model/text/words";
import { reachableAccounts } from "@/lib/server/core/accounts/accounts";
import type { Context } from "@/lib/server/core/context";
import { mirrorCoverage } from "@/lib/server/core/sync/freshness";
import { mirroredDevices } from "@/lib/server/devices/mirror";
import { mirroredIncident } from "@/lib/server/incidents/detail";
import { readIncident } from "@/lib/upstream/incidents/read-incident";
import { devicesAround } from "./device-context";
import { namedEventsOf } from "./events";
import { indicatorsAround } from "./indicator-context";
import { distinctUsers, usersAround } from "./user-context";

/** Per kind of value. It bounds the work that one incident can cause. */
const MAX_LOOKED_UP = 5;
const MAX_EVENT_IDS = 25;

function distinct<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[] {
  return [...new Map(items.map((item) => [keyOf(item), item])).values()];
}

export async function contextOfIncident(
  context: Context,
  key: RecordKey,
): Promise<IncidentContext> {
  const incident = await mirroredIncident(context, key);
  const { account, entities } = incident;
  const { users, hashes, addresses } = readIncident(key, incident.raw);

  const omitted: string[] = [];
  function first<Item>(max: number, all: Item[], one: string, many?: string): Item[] {
    if (all.length > max) omitted.push(counted(all.length - max, one, many));
    return all.slice(0, max);
  }
  const linked = distinct(
    entities.flatMap(({ device }) => device ?? []),
    ({ id }) => id,
  );
  const unmatched = entities.filter(({ type, device }) => type === "endpoint" && !device);
  const chosen = {
    devices: first(MAX_LOOKED_UP, linked, "device"),
    users: first(MAX_LOOKED_UP, distinctUsers(users), "user"),
    hashes: first(MAX_LOOKED_UP, distinct(hashes, fold), "hash", "hashes"),
    addresses: first(MAX_LOOKED_UP, distinct(addresses, fold), "address", "addresses"),
    eventIds: first(MAX_EVENT_IDS, distinct(incident.events, fold), "event id"),
  };
  const indicators = [
    ...chosen.hashes.map((value) => ({ kind: "hash", value }) as const),
    ...chosen.addresses.map((value) => ({ kind: "address", value }) as const),
  ];
  const ownDevices = chosen.devices.map(({ id }) => ({ account, id }));
  const { asOf, incomplete } = await mirrorCoverage(context, [mirroredDevices], account);
  const everywhere = await indicatorsAround(context, incident, ownDevices, indicators);
  const { accounts } = await reachableAccounts(context.db, context.actor.scope);
  const confined = { ...context, actor: { ...context.actor, scope: [account] } };

  return {
    devices: await devicesAround(context, incident, chosen.devices),
    unmatchedEndpoints: { asOf, incomplete, names: unmatched.map(({ name, id }) => name ?? id) },
    namedEvents: await namedEventsOf(context, account, chosen.eventIds),
    users: await usersAround(context, incident, chosen.users),
    indicators: everywhere,
    indicatorsInAccount:
      accounts.length > 1
        ? await indicatorsAround(confined, incident, ownDevices, indicators)
        : everywhere,
    omitted,
  };
}
