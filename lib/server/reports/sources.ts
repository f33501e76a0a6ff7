// What the mirror holds of one account. A read's error is for operators, and may name the provider's
// account or the vendor's address, so only states leave this file.
import type { Licence } from "@/lib/model/devices/deployment";
import type { ActorContext } from "@/lib/server/core/context";
import type { Services } from "@/lib/server/core/services";
import { coverage } from "@/lib/server/core/sync/freshness";
import type { MirroredResource } from "@/lib/server/core/sync/resource";
import { mirroredDevices, mirroredProtection } from "@/lib/server/devices/mirror";
import { mirroredRiskLevels } from "@/lib/server/devices/risk";
import { mirroredEvents } from "@/lib/server/events/mirror";
import { mirroredIncidents } from "@/lib/server/incidents/mirror";
import { mirroredLicences } from "@/lib/server/overview/mirror";
import { mirroredPatches } from "@/lib/server/patches/lists";

export interface Source {
  /** Null if it has never been read whole, or is no longer read. */
  readAt: number | null;
  /** It is not stale or doubted, and its last read left nothing out. */
  isComplete: boolean;
  /** It is switched off, or the vendor refuses it. */
  isAbsent: boolean;
  /** Its first read is under way. */
  isFirstRead: boolean;
  /** Before this, some of its history is missing for good. */
  holesBefore: number;
}

export type Sources = Record<
  "incidents" | "events" | "devices" | "protection" | "risk" | "patches" | "licences",
  Source
>;

const absent: Source = {
  readAt: null,
  isComplete: false,
  isAbsent: true,
  isFirstRead: false,
  holesBefore: 0,
};

export async function sourcesOf(services: Services, account: string): Promise<Sources> {
  const { parts } = await coverage(services, [account], services.resources);
  const source = ({ name }: MirroredResource): Source => {
    const part = parts.find(({ resource }) => resource === name);
    if (!part) return absent;
    const { asOf, lastFullPass, incomplete, missingData } = part;
    const isAbsent = missingData.some(({ noAccess }) => noAccess);
    return {
      readAt: isAbsent || asOf === null || lastFullPass === null ? null : Date.parse(asOf),
      isComplete: incomplete.length === 0,
      isAbsent,
      isFirstRead: missingData.some(({ firstRead }) => firstRead),
      holesBefore: Math.max(
        0,
        ...missingData.map(({ before }) => (before ? Date.parse(before) : 0)),
      ),
    };
  };
  return {
    incidents: source(mirroredIncidents),
    events: source(mirroredEvents),
    devices: source(mirroredDevices),
    protection: source(mirroredProtection),
    risk: source(mirroredRiskLevels),
    patches: source(mirroredPatches),
    licences: source(mirroredLicences),
  };
}

export async function isInFirstSync(services: Services, account: string): Promise<boolean> {
  return Object.values(await sourcesOf(services, account)).some(({ isFirstRead }) => isFirstRead);
}

/** Reads as the customer could: a viewer who reaches no other account. */
export function asCustomer(services: Services, account: string): ActorContext {
  return { ...services, actor: { id: "reports", email: "", role: "viewer", scope: [account] } };
}

export async function storedLicences(
  services: Services,
  account: string,
): Promise<Licence[] | null> {
  const { values } = await mirroredLicences.stored(asCustomer(services, account), { account });
  return values.get(account) ?? null;
}

export function licenceUse({
  assigned,
  unassigned,
}: Licence): Record<"used" | "total", number | null> {
  const total = assigned === null || unassigned === null ? null : assigned + unassigned;
  return { used: assigned, total };
}
