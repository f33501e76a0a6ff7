// What a dialog says of the devices that an operation would reach.
import { isOffline } from "@/lib/model/devices/device";
import type { DeviceImpact } from "@/lib/model/devices/device-operations";
import type { DeviceSpec, OperationSpec } from "@/lib/model/operations/operation";
import {
  approvalReason,
  deviceClass,
  isOrdinaryDevice,
  type Authority,
} from "@/lib/model/operations/operation-rules";
import { counted, formatCount } from "@/lib/model/text/words";

export function isServer({ type }: DeviceImpact): boolean {
  return type === "server";
}

export function countsAsServer(device: DeviceImpact): boolean {
  return isServer(device) || device.isProtected;
}

/** Whether the customer will notice at once, so that their contacts and notes are worth reading. */
export function interruptsWork(spec: OperationSpec): boolean {
  if (spec.kind === "action") return spec.options.command === "isolate";
  return spec.kind === "contain" || spec.kind === "isolate" || spec.kind === "reboot";
}

/** Whether it is already in the operation's target state. A change in progress does not count. */
export function isAlready({ kind, options }: DeviceSpec, device: DeviceImpact): boolean {
  switch (kind) {
    case "isolate":
      return device.isolation === "isolated";
    case "release":
      return device.isolation === "none";
    case "reboot":
      return device.rebootRequested;
    case "assignConfiguration":
      return device.configurationId === options.configurationId;
  }
}

/** Those that deserve a second look come first, because a long list is not read to its end. */
export function byConcern(
  kind: DeviceSpec["kind"],
  devices: readonly DeviceImpact[],
  now: number,
): DeviceImpact[] {
  const rankOf = (device: DeviceImpact): number =>
    [
      device.sharesAddressWith !== null,
      kind === "release" && (device.openIncidents ?? 0) > 0,
      countsAsServer(device),
      !isOrdinaryDevice(device),
      kind === "release" && device.attention.length > 0,
      isOffline(device, now),
      true,
    ].indexOf(true);
  const { compare } = new Intl.Collator("en", { numeric: true });
  return devices
    .map((device) => ({ device, rank: rankOf(device) }))
    .sort((a, b) => a.rank - b.rank || compare(a.device.hostName, b.device.hostName))
    .map(({ device }) => device);
}

export function countsByAccount(devices: readonly DeviceImpact[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { account } of devices) counts.set(account, (counts.get(account) ?? 0) + 1);
  return counts;
}

type Predicate = [singular: string, plural: string];

const predicates: Record<DeviceSpec["kind"], { later: string; already: Predicate }> = {
  isolate: {
    later: "be isolated",
    already: [
      "is isolated already, and this replaces its reason and end",
      "are isolated already, and this replaces their reason and end",
    ],
  },
  release: { later: "be released", already: ["is not isolated", "are not isolated"] },
  reboot: {
    later: "restart",
    already: ["has been told to restart already", "have been told to restart already"],
  },
  assignConfiguration: {
    later: "change",
    already: ["has this configuration already", "have this configuration already"],
  },
};

/** "1 is a server.", "2 are offline and will restart when they next connect." */
export function impactSentences(
  spec: DeviceSpec,
  devices: readonly DeviceImpact[],
  now: number,
): string[] {
  const { later, already } = predicates[spec.kind];
  const say = (applies: (device: DeviceImpact) => boolean, [one, many]: Predicate): string[] => {
    const count = devices.filter(applies).length;
    if (count === 0) return [];
    return [devices.length === 1 ? `It ${one}.` : `${counted(count, one, many)}.`];
  };
  const isRelease = spec.kind === "release";
  const interrupts = interruptsWork(spec);
  return [
    say(isServer, ["is a server", "are servers"]),
    say(({ isProtected }) => isProtected, ["is a protected device", "are protected devices"]),
    say(
      ({ type }) => type.startsWith("unknown"),
      ["is of unknown type, and may be a server", "are of unknown type, and may be servers"],
    ),
    say(
      ({ openIncidents }) => isRelease && (openIncidents ?? 0) > 0,
      ["still has open incidents", "still have open incidents"],
    ),
    say(
      ({ attention }) => isRelease && attention.length > 0,
      ["has protection that needs attention", "have protection that needs attention"],
    ),
    say(
      ({ users }) => interrupts && users.length > 0,
      ["has someone logged on", "have someone logged on"],
    ),
    say(
      (device) => isOffline(device, now) && !isAlready(spec, device),
      [
        `is offline and will ${later} when it next connects`,
        `are offline and will ${later} when they next connect`,
      ],
    ),
    say((device) => isAlready(spec, device), already),
  ].flat();
}

export interface ApprovalSplit {
  atOnce: DeviceImpact[];
  waiting: DeviceImpact[];
}

/**
 * Null unless some targets need an admin and the others do not. Too many workstations are never
 * cut down to the number allowed, which would make the limit meaningless.
 */
export function approvalSplit(
  authority: Authority,
  spec: DeviceSpec,
  devices: readonly DeviceImpact[],
): ApprovalSplit | null {
  const waits = (some: readonly DeviceImpact[]): boolean =>
    approvalReason(authority, spec, some.map(deviceClass)) !== null;
  const atOnce = devices.filter(isOrdinaryDevice);
  if (spec.kind !== "isolate" || atOnce.length === 0 || waits(atOnce) || !waits(devices))
    return null;
  return { atOnce, waiting: devices.filter((device) => !isOrdinaryDevice(device)) };
}

export function splitTitle({ atOnce, waiting }: ApprovalSplit): string {
  return `Isolate ${formatCount(atOnce.length)} now, request ${formatCount(waiting.length)}`;
}
