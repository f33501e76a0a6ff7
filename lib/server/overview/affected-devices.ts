import { deviceIdsByName } from "@/lib/db/devices/device-names";
import { deviceWithKey } from "@/lib/db/devices/devices";
import { keyOf } from "@/lib/db/engine/columns";
import { topValuesByAccount } from "@/lib/db/lists/summaries";
import type { Freshness } from "@/lib/model/lists/list";
import { figureOf, mergedFreshness } from "@/lib/model/overview/figures";
import type { Overview } from "@/lib/model/overview/overview";
import { quote } from "@/lib/model/search/tokens";
import type { Context } from "@/lib/server/core/context";
import { openList, queryWithin } from "@/lib/server/core/lists/serve-list";
import { mirrorCoverage } from "@/lib/server/core/sync/freshness";
import { mirroredDevices } from "@/lib/server/devices/mirror";
import { servedEvents } from "@/lib/server/events/list";
import { servedIncidents } from "@/lib/server/incidents/list";

const MOST_SHOWN = 8;

/** By incidents, then by events. */
export async function affectedDevices(
  context: Context,
  only: string | undefined,
  since: string,
): Promise<{ devices: Overview["affectedDevices"]; card: Freshness }> {
  const search = { q: `after:${since}`, account: only };
  const incidents = await openList(context, servedIncidents, search);
  const events = await openList(context, servedEvents, search);
  const candidates: { account: string; value: string }[] = [
    // Twice as many, because an incident may name an appliance or a device that is gone.
    ...(await topValuesByAccount(incidents.query, "device", 2 * MOST_SHOWN)),
    ...(await topValuesByAccount(events.query, "device", MOST_SHOWN)),
  ];
  // Events from older agents name their device only by its host.
  for (const { account, value } of await topValuesByAccount(events.query, "host", MOST_SHOWN)) {
    const [id] = (await deviceIdsByName(context.db, account, [value])).values();
    if (id !== undefined) candidates.push({ account, value: keyOf(id) });
  }
  const distinct = new Map(candidates.map((one) => [`${one.account} ${one.value}`, one]));

  const devices: NonNullable<Overview["affectedDevices"]> = [];
  for (const { account, value } of distinct.values()) {
    const device = await deviceWithKey(context.db, account, value);
    if (!device) continue;
    const q = `device:${quote(device.id)} ${search.q}`;
    const countIn = async (list: typeof incidents | typeof events): Promise<number | null> => {
      const total = await (
        await queryWithin<unknown>(context, list.query.source, { scope: [account] }, q)
      ).total();
      return figureOf(total, {
        incomplete: list.incomplete.filter((gap) => gap.account === account),
      });
    };
    const { id, hostName, risk } = device;
    devices.push({
      account,
      id,
      hostName,
      risk,
      incidents: await countIn(incidents),
      events: await countIn(events),
    });
  }
  devices.sort(
    (one, other) =>
      (other.incidents ?? 0) - (one.incidents ?? 0) || (other.events ?? 0) - (one.events ?? 0),
  );
  const card = mergedFreshness([
    incidents,
    events,
    await mirrorCoverage(context, [mirroredDevices], only),
  ]);
  return {
    devices: figureOf(devices.length, card) === null ? null : devices.slice(0, MOST_SHOWN),
    card,
  };
}
