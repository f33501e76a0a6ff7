import { canonicalAddress } from "@/lib/model/address";
import { ruleOf } from "@/lib/model/commands";
import type { Permission } from "@/lib/model/people/people";
import { HOUR, MINUTE } from "@/lib/model/time/time";
import {
  isOnDevices,
  type ContainmentStep,
  type OperationSpec,
  type OptionsOf,
  type StepSpec,
} from "./operation";

export const REQUEST_EXPIRES_AFTER = 24 * HOUR;
/** After this long, the request may be out of date and is not sent. */
export const SEND_WITHIN = 15 * MINUTE;
/** How late a call that got no response may still take effect. */
export const MAX_EFFECT_DELAY = 5 * MINUTE;

/** Up to this many devices, an analyst isolates without asking. */
export const MAX_UNAPPROVED_ISOLATIONS = 25;

interface DeviceFacts {
  type: string;
  /** Its account's search for protected devices matches it. */
  isProtected: boolean;
}

/** What the approval rule takes a device for: its type, or `protected`, which counts as a server. */
export function deviceClass({ type, isProtected }: DeviceFacts): string {
  return isProtected && type !== "server" ? "protected" : type;
}

function actionClass({ deviceType, deviceProtected }: OptionsOf<"action">): string {
  return deviceClass({ type: deviceType, isProtected: deviceProtected });
}

const isOrdinary = (name: string): boolean => name === "workstation" || name === "laptop";

/** Whether an analyst may isolate it without asking. */
export function isOrdinaryDevice(device: DeviceFacts): boolean {
  return isOrdinary(deviceClass(device));
}

function isolationReason(classes: readonly string[]): string | null {
  if (classes.includes("server")) return "It isolates a server.";
  if (classes.includes("protected")) return "It isolates a protected device.";
  if (classes.includes("mobile")) return "It isolates a mobile device.";
  if (!classes.every(isOrdinary))
    return "It isolates a device of unknown type, which may be a server.";
  return classes.length > MAX_UNAPPROVED_ISOLATIONS
    ? `It isolates more than ${MAX_UNAPPROVED_ISOLATIONS} devices.`
    : null;
}

const ACCOUNT_WIDE = "It acts on the whole account.";
const RELEASES = "It releases a device from isolation.";

export interface Authority {
  permissions: readonly Permission[];
  twoPersonRule: boolean;
}

/** The part of these devices that the two-person rule covers, if any. */
export function guardedPart(classes: readonly string[]): string | null {
  if (classes.includes("server")) return "a server";
  if (classes.includes("protected")) return "a protected device";
  if (!classes.every((name) => isOrdinary(name) || name === "mobile"))
    return "a device of unknown type, which may be a server";
  return classes.length > MAX_UNAPPROVED_ISOLATIONS
    ? `more than ${MAX_UNAPPROVED_ISOLATIONS} devices`
    : null;
}

function twoPersonReason(spec: StepSpec, deviceClasses: readonly string[]): string | null {
  const guarding = (classes: readonly string[]): string | null => {
    const part = guardedPart(classes);
    return part && `The two-person rule is on, and it acts on ${part}.`;
  };
  if (spec.kind !== "action")
    return isOnDevices(spec) && spec.kind !== "scan" ? guarding(deviceClasses) : null;
  const { command, entityId } = spec.options;
  return entityId === null || ruleOf(command)?.on === "appliance"
    ? null
    : guarding([actionClass(spec.options)]);
}

/**
 * The approval rule, used on every path. Returns why an admin must approve first, or null.
 * `deviceClasses` has the class of each target device or, for a containment, of each device that it
 * isolates.
 */
export function approvalReason(
  authority: Authority,
  spec: OperationSpec,
  deviceClasses: readonly string[] = ["unknown"],
): string | null {
  if (spec.kind === "contain") return stepsReason(authority, spec.options.steps, deviceClasses);
  const { permissions, twoPersonRule } = authority;
  const byRole = permissions.includes("operations:unattended")
    ? null
    : analystReason(spec, deviceClasses);
  return byRole ?? (twoPersonRule ? twoPersonReason(spec, deviceClasses) : null);
}

/** How a containment isolates. */
export const openEndedIsolation = {
  kind: "isolate",
  options: { until: null, onExpiry: "remind" },
} as const;

/**
 * A containment needs approval if any step does. Isolations are counted together, however they are
 * sent.
 */
export function stepsReason(
  authority: Authority,
  steps: readonly ContainmentStep[],
  deviceClasses: readonly string[],
): string | null {
  const isolatedByAction = steps.flatMap(({ kind, options }) =>
    kind === "action" && options.command === "isolate" ? actionClass(options) : [],
  );
  const isolated = steps.some(({ kind }) => kind === "isolate") ? deviceClasses : [];
  const reasons = [
    approvalReason(authority, openEndedIsolation, [...isolated, ...isolatedByAction]),
    ...steps.map((step) => approvalReason(authority, step, isolated)),
  ];
  return reasons.find((reason) => reason !== null) ?? null;
}

function analystReason(spec: StepSpec, deviceClasses: readonly string[]): string | null {
  switch (spec.kind) {
    case "setStatus":
    case "assign":
    case "scan":
      return null;
    case "isolate":
      return isolationReason(deviceClasses);
    case "release":
      return RELEASES;
    case "reboot":
      return "It restarts a device.";
    case "assignConfiguration":
      return "It changes how a device is protected.";
    case "block":
      return ACCOUNT_WIDE;
    case "action": {
      const { command, ownEntity } = spec.options;
      if (!ownEntity) return ACCOUNT_WIDE;
      if (command === "isolate") return isolationReason([actionClass(spec.options)]);
      return command === "unIsolate" ? RELEASES : null;
    }
  }
}

/**
 * The part of a record that a request changes. A newer request for the same part supersedes an
 * older one.
 */
export type Aspect =
  | "setStatus"
  | "assign"
  | "isolation"
  | "reboot"
  | "assignConfiguration"
  | "block";

export function subjectKey(aspect: Aspect, id: string): string {
  return `${aspect}:${id}`;
}

/** Null for what no other request can undo, such as a scan. */
export function subjectOf(spec: StepSpec, targetId: string): string | null {
  if (spec.kind === "scan") return null;
  if (spec.kind === "isolate" || spec.kind === "release") return subjectKey("isolation", targetId);
  if (spec.kind !== "action") return subjectKey(spec.kind, targetId);
  const { command, entityId, parameters } = spec.options;
  if (command === "isolate" || command === "unIsolate")
    return entityId ? subjectKey("isolation", entityId) : null;
  const { address } = parameters;
  const isBlock = command === "blockAddress" || command === "unblockAddress";
  return isBlock && typeof address === "string"
    ? subjectKey("block", canonicalAddress(address).slice(0, 200))
    : null;
}
