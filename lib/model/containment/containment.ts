// The options for containing an incident or a case, and the steps that a selection turns into. The dialog and
// the server both use this.
import { z } from "zod";
import type { Command } from "@/lib/model/actions/action";
import { planIncidentAction, sameParameters } from "@/lib/model/actions/action-plan";
import { actionPlan } from "@/lib/model/actions/action";
import { addressRange, canonicalAddress } from "@/lib/model/address";
import { deviceImpact, type DeviceImpact } from "@/lib/model/devices/device-operations";
import type { IncidentDetail } from "@/lib/model/incidents/incident";
import { missingData, isoTime, type RecordKey } from "@/lib/model/lists/list";
import type { ContainmentStep } from "@/lib/model/operations/operation";
import {
  deviceClass,
  isOrdinaryDevice,
  openEndedIsolation,
  stepsReason,
  type Authority,
} from "@/lib/model/operations/operation-rules";
import type { ScanSettings } from "@/lib/model/tasks/scan";
import { ruleRef } from "@/lib/model/rules/rule-ref";

export const deviceTie = z.object({
  own: z.boolean().describe("The incident is on it. Otherwise its hash was seen there"),
  match: z.enum(["id", "name"]).describe("One that matches by name is only likely"),
  incidents: z.number().describe("Unless it is the incident's own: how many on it have the hash"),
  events: z.number().describe("Likewise, of events"),
  byText: z.boolean().optional().describe("Only text that an attacker could choose ties it in"),
  released: z.boolean().optional().describe("It has been released since its last incident"),
});
/** What ties a device to an incident. */
export type DeviceTie = z.infer<typeof deviceTie>;
export type TiedDevice = RecordKey & { tie: DeviceTie };

const offeredAction = z.object({
  plan: actionPlan,
  device: z
    .object({ id: z.string(), match: deviceTie.shape.match })
    .nullable()
    .describe("The device of its entity"),
  byText: z.boolean().optional().describe("Only text ties its entity to the case"),
});
export type OfferedAction = z.infer<typeof offeredAction>;

export const containmentOffer = z
  .object({
    devices: z
      .array(deviceImpact.extend({ tie: deviceTie }))
      .describe("The incident's own, and those in your accounts on which its hash was seen"),
    actions: z.array(offeredAction),
    hashes: z.array(z.string()),
    unmatched: z
      .array(z.object({ account: z.string(), name: z.string(), own: z.boolean() }))
      .describe("Hosts that are not in the inventory, or whose name several devices have"),
    waiting: z
      .array(
        z.object({
          id: z.string(),
          title: z.string(),
          requestedBy: z.string(),
          rule: ruleRef.optional(),
          requestedAt: isoTime,
        }),
      )
      .describe("The containments of this incident that wait for approval, oldest first"),
    leftOut: z
      .array(z.object({ label: z.string(), why: z.enum(["done", "underWay", "waiting"]) }))
      .describe("Of a case: the devices and actions that need no request"),
    incomplete: z.array(missingData).describe("What else may be out of date about the devices"),
    hashesIncomplete: z
      .array(missingData)
      .describe("Why the hash may be on more devices than these"),
  })
  .meta({ id: "ContainmentOffer" });
export type ContainmentOffer = z.infer<typeof containmentOffer>;

/** What of an incident decides how it can be contained. */
export type Containable = Pick<IncidentDetail, "id" | "entities" | "threatDetails">;

const MAX_BLOCKS = 25;

const lifting = ["unIsolate", "unblockAddress"];

/** Without duplicates, and without any that would lift a restriction. */
function recommendedIn(incident: Containable): OfferedAction[] {
  return incident.entities.flatMap((entity) => {
    const { id: entityId, device, recommendedActions } = entity;
    // Planning searches the entities, which is slow when there are thousands, so pass only this
    // one.
    const narrowed = { ...incident, entities: [entity] };
    return recommendedActions
      .filter(({ command }) => !lifting.includes(command))
      .filter(
        (one, index, all) =>
          all.findIndex(
            ({ command, parameters }) =>
              command === one.command && sameParameters(parameters, one.parameters),
          ) === index,
      )
      .map((recommended) => ({
        plan: planIncidentAction(narrowed, { ...recommended, entityId }),
        device: device && { id: device.id, match: device.match },
      }));
  });
}

/** `reserved` holds the ranges for documentation, which stand for public addresses in a demo. */
export function isOutside(address: string): boolean {
  const range = addressRange(address);
  return range === "unicast" || range === "reserved";
}

/** The outside ends of its connections whose other end is inside. */
function farEnds(incident: Containable, direction: "inbound" | "any"): string[] {
  const ends = [incident, ...incident.entities].flatMap(({ threatDetails }) => {
    const outside = (field: RegExp): string[] =>
      threatDetails
        .filter(
          ({ kind, label, value }) => kind === "address" && field.test(label) && isOutside(value),
        )
        .map(({ value }) => canonicalAddress(value));
    const [sources, destinations] = [outside(/\bsource\b/i), outside(/\bdest(ination)?\b/i)];
    // With both ends outside, either may be the customer's own public address.
    if (sources.length > 0 && destinations.length > 0) return [];
    return direction === "inbound" ? sources : outside(/^(?!.*\blocal\b)/i);
  });
  return [...new Set(ends)];
}

/** The address that a command blocks, in its canonical spelling. */
export function blockedBy({ command, parameters: { address } }: Command): string | null {
  return command === "blockAddress" && typeof address === "string"
    ? canonicalAddress(address)
    : null;
}

/** The recommendations, and then a block of each outside address that they leave out. */
export function offeredActions(
  incident: Containable,
  direction: "inbound" | "any" = "inbound",
): OfferedAction[] {
  const recommended = recommendedIn(incident);
  const blocked = new Set(recommended.map(({ plan }) => blockedBy(plan)));
  const blocks = farEnds(incident, direction)
    .filter((address) => !blocked.has(address))
    .slice(0, MAX_BLOCKS)
    .map((address) => ({
      plan: planIncidentAction(incident, { command: "blockAddress", parameters: { address } }),
      device: null,
    }));
  return [...recommended, ...blocks];
}

export function ownDevices({ account, entities }: IncidentDetail): TiedDevice[] {
  const devices = entities.flatMap(({ device }) => device ?? []);
  const sure = new Set(devices.filter(({ match }) => match === "id").map(({ id }) => id));
  return [...new Set(devices.map(({ id }) => id))].map((id) => {
    const match = sure.has(id) ? "id" : "name";
    return { account, id, tie: { own: true, match, incidents: 0, events: 0 } };
  });
}

export interface Choice {
  /** The incident's account. */
  account: string;
  devices: readonly RecordKey[];
  actions: readonly OfferedAction[];
  scan: ScanSettings | null;
}

/** Whether the action would isolate a device that is already chosen for isolation. */
export function isCovered(
  { plan, device }: OfferedAction,
  { account, devices }: Pick<Choice, "account" | "devices">,
): boolean {
  return (
    plan.command === "isolate" &&
    devices.some((chosen) => chosen.account === account && chosen.id === device?.id)
  );
}

/** In sending order: stop the spread first, and scan last. */
export function containmentSteps(choice: Choice): ContainmentStep[] {
  const { devices, actions, scan } = choice;
  const targetCount = devices.length;
  const steps: ContainmentStep[] = [
    { ...openEndedIsolation, targetCount },
    ...actions
      .filter((action) => !isCovered(action, choice))
      .map(({ plan }) => ({ kind: "action" as const, options: plan, targetCount: 1 })),
    ...(scan ? [{ kind: "scan" as const, options: scan, targetCount }] : []),
  ];
  return steps.filter((step) => step.targetCount > 0);
}

/** A choice in the dialog, with the facts about each device that the approval rule needs. */
export interface ReviewedChoice extends Choice {
  devices: readonly DeviceImpact[];
}

export interface ContainmentSplit {
  atOnce: ReviewedChoice;
  waiting: ReviewedChoice;
}

export function waitReason(authority: Authority, choice: ReviewedChoice): string | null {
  return stepsReason(authority, containmentSteps(choice), choice.devices.map(deviceClass));
}

/**
 * Null unless one part needs approval and another does not. Isolations over the limit all wait,
 * because sending the allowed number at once would defeat the limit.
 */
export function containmentSplit(
  authority: Authority,
  choice: ReviewedChoice,
): ContainmentSplit | null {
  if (waitReason(authority, choice) === null) return null;
  const actions = choice.actions.filter((action) => !isCovered(action, choice));
  const goes = (part: Partial<ReviewedChoice>): boolean =>
    waitReason(authority, { ...choice, devices: [], actions: [], ...part }) === null;
  const free = {
    devices: choice.devices.filter(isOrdinaryDevice),
    actions: actions.filter((action) => goes({ actions: [action] })),
  };
  const now = goes(free)
    ? free
    : { devices: [], actions: free.actions.filter(({ plan }) => plan.command !== "isolate") };
  const sent = new Set<object>([...now.devices, ...now.actions]);
  if (sent.size === 0) return null;
  const isLeft = (one: object): boolean => !sent.has(one);
  return {
    atOnce: { ...choice, ...now },
    waiting: { ...choice, devices: choice.devices.filter(isLeft), actions: actions.filter(isLeft) },
  };
}
