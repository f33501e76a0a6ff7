import { findDevices } from "@/lib/db/devices/devices";
import type { SecurityEvent } from "@/lib/model/events/event";
import type { Entity, Incident } from "@/lib/model/incidents/incident";
import {
  CONTEXT_WINDOW,
  type DeviceContext,
  type Matches,
  type Tally,
} from "@/lib/model/investigation/incident-context";
import { toIso } from "@/lib/model/time/time";
import type { Context } from "@/lib/server/core/context";
import { mirrorCoverage } from "@/lib/server/core/sync/freshness";
import { withReasons } from "@/lib/server/devices/isolation-reasons";
import { mirroredDevices, mirroredProtection } from "@/lib/server/devices/mirror";
import { mirroredFactors, mirroredRiskLevels } from "@/lib/server/devices/risk";
import { missingExploitedList } from "@/lib/server/patches/lists";
import { missingHistory } from "./events";
import { lookupsIn, term, unknownBecause } from "./lookup";

export async function devicesAround(
  context: Context,
  { account, timestamp }: Incident,
  linked: readonly NonNullable<Entity["device"]>[],
): Promise<DeviceContext[]> {
  const { patches, events } = lookupsIn(context, account, "here");

  async function eventsOn(id: string): Promise<Matches<SecurityEvent>> {
    if (timestamp === null) return unknownBecause(account, "The incident has no time.");
    const [from, to] = [
      Date.parse(timestamp) - CONTEXT_WINDOW,
      Date.parse(timestamp) + CONTEXT_WINDOW,
    ];
    const q = `${term("device", id)} after:${toIso(from)} before:${toIso(to)}`;
    const found = await events.find(q, { limit: 5 });
    const tooEarly = await missingHistory(context, account, from);
    return { ...found, incomplete: [...found.incomplete, ...tooEarly] };
  }

  async function patchesOn(id: string, mark: "exploited" | "ransomware"): Promise<Tally> {
    const found = await patches.count(`${term("device", id)} ${mark}:true`);
    const unknown = await missingExploitedList(context.db, [account]);
    return { ...found, incomplete: [...found.incomplete, ...unknown] };
  }

  const [stored, state, risk] = await Promise.all([
    findDevices(
      context.db,
      account,
      linked.map(({ id }) => id),
    ),
    mirrorCoverage(context, [mirroredDevices, mirroredProtection], account),
    mirrorCoverage(context, [mirroredRiskLevels, mirroredFactors], account),
  ]);
  const shown = new Map(
    (await withReasons(context, [...stored.values()])).map((one) => [one.id, one]),
  );
  const found: DeviceContext[] = [];
  for (const { id, match } of linked) {
    const device = shown.get(id);
    if (!device) continue;
    const critical = `${term("device", id)} criticality:critical`;
    const criticalPatches = await patches.find(critical, { limit: 3 });
    found.push({
      device,
      match,
      state,
      risk,
      criticalPatches,
      exploitedPatches: await patchesOn(id, "exploited"),
      ransomwarePatches: await patchesOn(id, "ransomware"),
      events: await eventsOn(id),
    });
  }
  return found;
}
