import { z } from "zod";
import type { availabilityLabels, PatchFacts, PatchNeed } from "@/lib/model/patches/patch";
import { flag, identifier, integer, text, texts, type Fields } from "@/lib/upstream/lenient";
import { codeTable, patchCriticality } from "./codes";
import { date } from "./read-devices";
import type { SnapshotShape } from "./snapshot";

const availability = codeTable<keyof typeof availabilityLabels>({
  1: "toInstall",
  2: "needsUpload",
  3: "inRepository",
  4: "awaitingRestart",
});

const wirePatch = z.object({
  patch_name: text,
  program_name: text,
  program_version: text,
  vendor_name: text,
  patch_criticality: patchCriticality,
  patch_release_date: date,
  patch_type: integer,
  automatic_reboot: flag,
  is_downloadable: flag,
  download_url: text,
  local_filename: text,
  patch_cve_ids: texts,
});

export const patchShape: SnapshotShape = {
  entryFields: Object.keys(wirePatch.shape),
  deviceFields: ["patch_management_status"],
  identity: (row) => identifier.safeParse(row.patch_id).data,
  ownValues: (row, patch) => [
    row.patch_installation_availability ?? null,
    patch.patch_criticality,
    patch.patch_release_date,
  ],
};

export const patchNeed: z.ZodType<PatchNeed> = z
  .tuple([z.string(), availability, patchCriticality, date])
  .transform(([patchId, availability, criticality, released]) => ({
    patchId,
    availability,
    criticality,
    released,
  }));

export function readPatch(patchId: string, raw: Fields): PatchFacts {
  const wire = wirePatch.parse(raw);
  const cves = wire.patch_cve_ids.map((cve) => cve.trim().toUpperCase().slice(0, 100));
  return {
    patchId,
    name: wire.patch_name ?? patchId,
    program: wire.program_name,
    programVersion: wire.program_version,
    vendor: wire.vendor_name,
    criticality: wire.patch_criticality,
    released: wire.patch_release_date,
    forOperatingSystem: wire.patch_type === null ? null : wire.patch_type === 1,
    restarts: wire.automatic_reboot,
    manualDownload: wire.is_downloadable === null ? null : !wire.is_downloadable,
    downloadUrl: wire.download_url,
    fileName: wire.local_filename,
    cves: [...new Set(cves)],
  };
}
