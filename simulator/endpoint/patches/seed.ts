import type { Program } from "@/simulator/endpoint/software/programs";
import type { Random } from "@/simulator/world/random";
import { availability, composePatch, criticalities, type Patch } from "./records";

const { critical, important, moderate, low, unspecified, other, servicePack } = criticalities;
const securityLevels = [critical, critical, important, important, important, moderate, low];

/** Far above the numbers that are in use, so that none names a real flaw. */
function inventedCves(random: Random, releasedAt: number): string[] {
  const year = new Date(releasedAt).getUTCFullYear();
  return Array.from(
    { length: random.integer(1, 4) },
    () => `CVE-${year}-${random.integer(900_000, 900_999)}`,
  );
}

/** The patch that brings a program to a version. */
export function patchTo(
  random: Random,
  program: Program,
  version: string,
  releasedAt: number,
): Patch {
  const system = program.kind === "system";
  const security = system || random.chance(0.75);
  const name = `${program.name} ${system ? "security update " : ""}${version}`;
  const byHand = !system && random.chance(0.08);
  const { toInstall, inRepository, restartDue } = availability;
  const state = random.chance(0.9) ? toInstall : random.pick([inRepository, restartDue]);
  return composePatch(
    { name, program: program.name, version: program.line, vendor: program.publisher, releasedAt },
    {
      patch_criticality: random.pick(
        security ? securityLevels : [other, other, other, unspecified, servicePack],
      ),
      patch_type: Number(system),
      patch_cve_ids: security ? inventedCves(random, releasedAt) : [],
      automatic_reboot: system || random.chance(0.1),
      is_downloadable: !byHand,
      patch_installation_availability: byHand ? availability.byHand : state,
    },
  );
}
