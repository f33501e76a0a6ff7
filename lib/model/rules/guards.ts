// What keeps a rule from acting. The rule and its preview both decide here.
import { isWorse, type Severity } from "@/lib/model/incidents/incident";
import { DAY, HOUR } from "@/lib/model/time/time";
import type { Guard } from "./hit";
import type { Verdict } from "./preview";
import type { RuleAction } from "./rule";

/** An incident is contained unasked for this long after it happened, or rose in severity. */
export const CONTAIN_WITHIN = HOUR;
/** After a release, a rule asks for this long before it isolates that device. */
export const RELEASE_HOLDS = DAY;
export const CAP_PERIOD = HOUR;

export const acts: Verdict = { does: "act", guard: null };
export const skips = (guard: Guard): Verdict => ({ does: "skip", guard });

export interface TriageFacts {
  severity: Severity;
  inCase: boolean;
  assigned: boolean;
  reopened: boolean;
  /** A contain rule matches it. */
  overruled: boolean;
}

/** For every action but containing. */
export function triageVerdict(action: RuleAction, incident: TriageFacts): Verdict {
  const { severity, inCase, assigned, reopened, overruled } = incident;
  if (action.kind === "assign") return assigned ? skips("assigned") : acts;
  if (action.kind !== "close") return acts;
  if (overruled) return skips("containRule");
  if (severity === "unknown" || isWorse(severity, action.maxSeverity ?? "medium"))
    return skips("severity");
  if (inCase) return skips("inCase");
  if (reopened) return skips("reopened");
  return assigned ? skips("assigned") : acts;
}

export interface ThreatFacts {
  /** Its account allows automatic containment. */
  consent: boolean;
  isOld: boolean;
  judged: boolean;
}

export interface DeviceFacts {
  /** As the approval rule has it. */
  deviceClass: string;
  byName: boolean;
  /** Or about to be. */
  isolated: boolean;
  released: boolean;
}

export function reachGuard({
  deviceClass,
  byName,
}: Pick<DeviceFacts, "deviceClass" | "byName">): Guard | null {
  if (deviceClass === "server" || deviceClass === "protected") return deviceClass;
  if (deviceClass !== "workstation" && deviceClass !== "laptop") return "unknownType";
  return byName ? "byName" : null;
}

/** The cap comes last, so that it names only devices that nothing else would have held back. */
export function deviceVerdict(threat: ThreatFacts, device: DeviceFacts, hasRoom: boolean): Verdict {
  if (device.isolated) return skips("isolated");
  const guards: [Guard | null, boolean][] = [
    [reachGuard(device), true],
    ["consent", !threat.consent],
    ["judged", threat.judged],
    ["old", threat.isOld],
    ["released", device.released],
    ["cap", !hasRoom],
  ];
  const [guard] = guards.find(([name, holds]) => name !== null && holds) ?? [];
  return guard ? { does: "ask", guard } : acts;
}

/** The device that decides an incident's hit. One that waits for a person matters most. */
export function leading<Device extends { verdict: Verdict }>(
  devices: readonly Device[],
): Device | undefined {
  const that = (does: Verdict["does"]): Device | undefined =>
    devices.find(({ verdict }) => verdict.does === does);
  return that("ask") ?? that("act") ?? devices[0];
}
