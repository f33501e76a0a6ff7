import { deviceIdsByName } from "@/lib/db/devices/device-names";
import { findDevices } from "@/lib/db/devices/devices";
import { Searcher } from "@/lib/db/engine/searcher";
import { hashesOf, sightingsOf } from "@/lib/db/investigation/hash-sightings";
import type { ContainmentOffer, TiedDevice } from "@/lib/model/containment/containment";
import { keyOf, type RecordKey } from "@/lib/model/lists/list";
import { reachableAccounts } from "@/lib/server/core/accounts/accounts";
import type { Context } from "@/lib/server/core/context";

export interface Spread extends Pick<ContainmentOffer, "hashes" | "unmatched"> {
  devices: TiedDevice[];
}

/** The devices, in the person's accounts, on which other records have seen an incident's hashes. */
export async function spreadOf(context: Context, incident: RecordKey): Promise<Spread> {
  const { db, actor } = context;
  const hashes = await hashesOf(db, incident);
  const { scope } = await reachableAccounts(db, actor.scope);
  const sightings = await sightingsOf(new Searcher(db, context), scope, hashes, incident);
  const devices = new Map<string, TiedDevice>();
  const unmatched = new Map<string, Spread["unmatched"][number]>();

  for (const account of new Set(sightings.map((one) => one.account))) {
    const inAccount = sightings.filter((one) => one.account === account);
    const ids = inAccount.flatMap(({ deviceId }) => deviceId ?? []);
    const known = await findDevices(db, account, ids);
    const names = inAccount.flatMap(({ hostName }) => hostName ?? []);
    const idsByName = await deviceIdsByName(db, account, names);
    for (const sighting of inAccount) {
      const sure = known.get(sighting.deviceId ?? "")?.id;
      const id = sure ?? idsByName.get(sighting.hostName ?? "");
      if (id === undefined) {
        const name = sighting.hostName ?? sighting.deviceId;
        if (name) unmatched.set(keyOf({ account, id: name }), { account, name, own: false });
        continue;
      }
      const device = devices.get(keyOf({ account, id })) ?? {
        account,
        id,
        tie: { own: false, match: "name", incidents: 0, events: 0 },
      };
      if (sure) device.tie.match = "id";
      device.tie[sighting.source] += sighting.count;
      devices.set(keyOf(device), device);
    }
  }
  return { hashes, devices: [...devices.values()], unmatched: [...unmatched.values()] };
}
