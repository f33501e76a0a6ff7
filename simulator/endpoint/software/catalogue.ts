import type { Patch } from "@/simulator/endpoint/patches/records";
import { patchTo } from "@/simulator/endpoint/patches/seed";
import type { Fields } from "@/simulator/incidents/records";
import type { Random } from "@/simulator/world/random";
import { day, isoTime } from "@/simulator/world/time";
import { programs, type Program } from "./programs";

interface Release {
  software: Fields;
  /** What a device with this release lacks: the patch to each later one. */
  missing: Patch[];
}

export interface Product {
  program: Program;
  /** The share of its platforms' devices that have it. */
  share: number;
  /** Newest first. */
  releases: Release[];
}

/** In days. Only a device that is two releases behind lacks a patch that is a month old. */
const ages = [
  [2, 25],
  [35, 80],
  [90, 300],
  [320, 500],
] as const;

function releasesOf(random: Random, program: Program, now: number): Release[] {
  const system = program.kind === "system";
  const size = random.integer(2, 900) * 2 ** 20;
  const later: Patch[] = [];
  let build = random.integer(13, 40);
  return ages.map(([min, max]) => {
    build -= random.integer(1, 3);
    const version = `${program.line}.${build}`;
    const releasedAt = now - (now % day) - random.integer(min, max) * day;
    const software = {
      name: system ? `Security update for ${program.name}` : program.name,
      publisher: program.publisher,
      version,
      size: system ? null : size + build * 4096,
      installation_date: random.chance(0.9) ? isoTime(releasedAt + day) : null,
      is_patch: system,
    };
    const missing = [...later];
    later.push(patchTo(random, program, version, releasedAt));
    return { software, missing };
  });
}

export function createCatalogue(random: Random, now: number): Product[] {
  return programs.map((program) => ({
    program,
    share: program.kind === "occasional" ? random.integer(2, 55) / 100 : 0.97,
    releases: releasesOf(random, program, now),
  }));
}
