import { uuidOf } from "@/simulator/endpoint/groups";
import type { Fields } from "@/simulator/incidents/records";
import { isoTime } from "@/simulator/world/time";

export const criticalities = {
  other: 101,
  critical: 201,
  important: 202,
  moderate: 203,
  low: 204,
  unspecified: 205,
  servicePack: 301,
} as const;

export const availability = { toInstall: 1, byHand: 2, inRepository: 3, restartDue: 4 } as const;

/** Shared by every device that lacks it. */
export interface Patch {
  members: Fields;
  releasedAt: number;
}

interface PatchFacts {
  name: string;
  program: string;
  version: string;
  vendor: string;
  releasedAt: number;
}

function numberOf(name: string): number {
  return Number.parseInt(uuidOf(name).slice(0, 5), 16);
}

/** An important patch for a program, which downloads by itself and names no CVE. */
export function composePatch(facts: PatchFacts, members: Fields): Patch {
  const { name, program, version, vendor, releasedAt } = facts;
  const file = `${name.toLowerCase().replaceAll(/[^a-z\d.]+/g, "-")}.pkg`;
  return {
    releasedAt,
    members: {
      patch_id: uuidOf(name),
      patch_name: name,
      program_name: program,
      program_version: version,
      patch_release_date: isoTime(releasedAt),
      patch_criticality: criticalities.important,
      patch_type: 0,
      is_downloadable: true,
      is_allowed_manual_installation: true,
      automatic_reboot: false,
      download_url: `https://downloads.patches.example/${file}`,
      local_filename: file,
      patch_installation_availability: availability.toInstall,
      patch_cve_ids: [],
      vendor_id: numberOf(vendor),
      family_id: numberOf(program),
      version_id: numberOf(`${program} ${version}`),
      vendor_name: vendor,
      family_name: program,
      ...members,
    },
  };
}
