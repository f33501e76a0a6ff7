import { engine, platforms, type Device } from "@/simulator/endpoint/records";
import { day, readTime } from "@/simulator/world/time";

export const levels = { none: 5, medium: 20, high: 30, critical: 40 } as const;

/** A severity that only `recentIndicators` can have. */
export const byIndicator = 50;

export const recentIndicators = 150;
export const pendingPatches = 160;

export interface Factor {
  code: number;
  recommended: number;
  platforms: readonly unknown[];
  /** Whether the device's own state implies it. */
  shows?: (device: Device, now: number) => boolean;
  /** The share of seeded devices that have it whatever their state. */
  share?: number;
}

const { medium, high, critical } = levels;
const { windows, linux, macos, android } = platforms;
const computers = [windows, linux, macos];
const withEngine = [...computers, android];

/** No information, an installation that failed, or no licence. */
function unprotected({ protection }: Device): boolean {
  return [0, 4, 5].some((code) => protection.accumulated_protection_status === code);
}

/** Disabled or failing. */
function off(field: string): (device: Device) => boolean {
  return ({ protection }) => protection[field] === 2 || protection[field] === 3;
}

function oldEngine({ protection }: Device): boolean {
  return protection.protection_engine_update_status === engine.outdated;
}

function oldKnowledge({ protection }: Device, now: number): boolean {
  if (protection.knowledge_catalog_update_status !== 1) return false;
  return (readTime(protection.knowledge_catalog_date) ?? 0) < now - 30 * day;
}

function onlyAudits({ members }: Device): boolean {
  return members.security_configuration_name === "Audit only";
}

const advancedOff = off("adaptive_defense_status");

export const factors: Factor[] = [
  { code: 10, recommended: critical, platforms: Object.values(platforms), shows: unprotected },
  { code: 20, recommended: high, platforms: withEngine, shows: oldEngine },
  { code: 30, recommended: high, platforms: withEngine, shows: oldKnowledge },
  { code: 40, recommended: high, platforms: computers, share: 0.01 },
  { code: 50, recommended: medium, platforms: [windows], share: 0.08 },
  { code: 60, recommended: high, platforms: [windows], share: 0.015 },
  { code: 70, recommended: critical, platforms: withEngine, shows: off("file_antivirus_status") },
  { code: 80, recommended: high, platforms: [windows], shows: advancedOff },
  { code: 90, recommended: medium, platforms: [windows], share: 0.1 },
  { code: 100, recommended: high, platforms: [linux], shows: advancedOff, share: 0.1 },
  { code: 110, recommended: high, platforms: [windows], share: 0.02 },
  { code: 120, recommended: medium, platforms: [windows, macos], share: 0.03 },
  { code: 130, recommended: medium, platforms: [windows, macos], share: 0.025 },
  { code: 140, recommended: medium, platforms: computers, share: 0.09 },
  { code: recentIndicators, recommended: byIndicator, platforms: computers },
  { code: pendingPatches, recommended: high, platforms: computers },
  { code: 170, recommended: high, platforms: computers, shows: onlyAudits, share: 0.008 },
  { code: 180, recommended: medium, platforms: [windows], share: 0.03 },
];

export const factorCodes = factors.map(({ code }) => code);
