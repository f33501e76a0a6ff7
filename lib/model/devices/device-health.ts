import { labelOf } from "@/lib/model/text/words";
import {
  deviceLabels,
  type DeviceParts,
  type InventoryRecord,
  type ProtectionReport,
  type StoredDevice,
} from "./device";

const { state, update, licence } = deviceLabels;

/** An allowlist, so that an unknown code counts as needing attention. */
export const healthyStates = {
  overall: ["enabled"],
  // A part may be off by design, or absent on the platform. The overall state shows whether that
  // matters.
  part: ["enabled", "disabled", "notAvailable", "noInformation", "unlicensed"],
  update: ["current", "awaitingRestart", "undefined"],
};

function issuesOf(report: ProtectionReport): string[] {
  const check = (
    name: string,
    value: string,
    good: string[],
    labels: Record<string, string>,
  ): string[] => (good.includes(value) ? [] : [`${name}: ${labelOf(labels, value)}`]);
  // A part that the record leaves out is one that the product does not have.
  const checkPart: typeof check = (name, value, ...rest) =>
    value === "unknown" ? [] : check(name, value, ...rest);
  return [
    ...check("Protection", report.overall, healthyStates.overall, state),
    ...checkPart("Advanced protection", report.advanced, healthyStates.part, state),
    ...checkPart("Antivirus", report.antivirus, healthyStates.part, state),
    ...checkPart("Firewall", report.firewall, healthyStates.part, state),
    ...checkPart("Engine", report.engine, healthyStates.update, update),
    ...checkPart("Signatures", report.knowledge, healthyStates.update, update),
    ...report.reinstallErrors.map(({ part, cause }) => `Reinstalling the ${part} failed: ${cause}`),
  ];
}

/** Joins what the upstream's lists know of a device. */
export function assembleDevice(
  inventory: InventoryRecord,
  { protection: report, risk, factors = [] }: DeviceParts,
): StoredDevice {
  const unlicensed =
    !["assigned", "unknown"].includes(inventory.licence) && report?.overall !== "unlicensed";
  return {
    ...inventory,
    protection: report?.overall ?? "unknown",
    protectionReport: report ?? null,
    risk: risk?.level ?? "unknown",
    riskCounts: risk?.counts ?? null,
    riskFactors: factors,
    attention: [
      ...(report ? issuesOf(report) : ["Protection: not reported"]),
      ...(unlicensed ? [`Licence: ${labelOf(licence, inventory.licence)}`] : []),
    ],
    restartPending: inventory.rebootRequested || report?.engine === "awaitingRestart",
  };
}

/** An overall state that is not healthy always comes first in `attention`. */
export function issuesBesidesOverall({ protection, attention }: StoredDevice): string[] {
  return attention.slice(healthyStates.overall.includes(protection) ? 0 : 1);
}
