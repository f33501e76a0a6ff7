import { networkInterfaces } from "node:os";
import { findProtected } from "@/lib/db/accounts/protected-devices";
import { findDevices } from "@/lib/db/devices/devices";
import { openIncidentTimes } from "@/lib/db/incidents/device-incidents";
import { canonicalAddress } from "@/lib/model/address";
import type { DeviceImpact } from "@/lib/model/devices/device-operations";
import type { MissingData, RecordKey } from "@/lib/model/lists/list";
import { can } from "@/lib/model/people/people";
import { idsByAccount } from "@/lib/server/core/accounts/accounts";
import type { Context } from "@/lib/server/core/context";
import { coverage, missingDataIn } from "@/lib/server/core/sync/freshness";
import { mirroredIncidents } from "@/lib/server/incidents/mirror";
import { mirroredDevices, mirroredProtection } from "./mirror";

function ownAddresses(): string[] {
  return Object.values(networkInterfaces()).flatMap((adapter = []) =>
    adapter.filter(({ internal }) => !internal).map(({ address }) => canonicalAddress(address)),
  );
}

/** From the mirror, in the order asked for within each account. */
export async function impactOf(
  context: Context,
  targets: readonly RecordKey[],
): Promise<{ items: DeviceImpact[]; missing: RecordKey[]; incomplete: MissingData[] }> {
  const { db, actor, address } = context;
  const own = ownAddresses();
  const seesIncidents = can(actor, "incidents:read");
  const resources = [
    mirroredDevices,
    mirroredProtection,
    ...(seesIncidents ? [mirroredIncidents] : []),
  ];
  const result: Awaited<ReturnType<typeof impactOf>> = { items: [], missing: [], incomplete: [] };

  for (const [account, ids] of await idsByAccount(context, targets)) {
    const devices = await findDevices(db, account, ids);
    const protectedIds = await findProtected(db, account, ids, context.now());
    const incidents = seesIncidents
      ? await openIncidentTimes(db, account, [...devices.values()])
      : null;
    result.incomplete.push(
      ...missingDataIn((await coverage(context, context.actor.scope, resources, account)).parts),
    );
    for (const id of ids) {
      const device = devices.get(id);
      if (!device) {
        result.missing.push({ account, id });
        continue;
      }
      const ip = canonicalAddress(device.ipAddress ?? "");
      const sharesAddressWith = own.includes(ip)
        ? "parapet"
        : ip === canonicalAddress(address)
          ? "browser"
          : null;
      result.items.push({
        ...device,
        isProtected: protectedIds.has(id),
        sharesAddressWith,
        isolatedSince: device.isolationRecord?.since ?? null,
        openIncidents: incidents?.get(id)?.length ?? null,
      });
    }
  }
  return result;
}
