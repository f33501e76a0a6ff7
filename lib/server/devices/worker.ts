import { latestCalls } from "@/lib/db/devices/device-calls";
import { findDevices } from "@/lib/db/devices/devices";
import { latestIsolations } from "@/lib/db/devices/isolations";
import type { Db } from "@/lib/db/engine/database";
import type { Target, TargetChange } from "@/lib/db/operations/operation-targets";
import {
  deviceLabels,
  isCutOff,
  isOffline,
  isReleased,
  type Device,
  type InventoryRecord,
} from "@/lib/model/devices/device";
import type { DeviceSpec, Operation } from "@/lib/model/operations/operation";
import { isOrdinaryDevice, MAX_EFFECT_DELAY } from "@/lib/model/operations/operation-rules";
import { labelOf } from "@/lib/model/text/words";
import { skipped, type Worker } from "@/lib/server/core/operations/worker";
import type { Services } from "@/lib/server/core/services";
import type { EndpointClient, Processed } from "@/lib/upstream/endpoint/client";
import { recordIsolations, recordReleases } from "./isolations";
import { devicesSyncedAt, peekAtDevices, readDevices } from "./reads";

interface Command {
  send: (endpoint: EndpointClient, ids: string[]) => Promise<Processed>;
  /** What a call that got no response must have changed, to be confirmed. */
  stateOf: (device: InventoryRecord) => string;
  isDone: (device: InventoryRecord) => boolean;
}

const CUT_OFF = "cutOff";

/**
 * A pending state counts as its end state, so that finishing an earlier command is not seen as a
 * new change.
 */
function isolationState(device: InventoryRecord): string {
  if (isCutOff(device)) return CUT_OFF;
  return isReleased(device) ? "released" : device.isolation;
}

function commandOf({ kind, options }: DeviceSpec): Command {
  switch (kind) {
    case "isolate":
      return {
        send: (endpoint, ids) => endpoint.isolate(ids, options),
        stateOf: isolationState,
        isDone: ({ isolation }) => isolation === "isolated",
      };
    case "release":
      return {
        send: (endpoint, ids) => endpoint.release(ids),
        stateOf: isolationState,
        isDone: ({ isolation }) => isolation === "none",
      };
    case "reboot":
      return {
        send: (endpoint, ids) => endpoint.reboot(ids, options),
        stateOf: ({ rebootRequested }) => String(rebootRequested),
        isDone: ({ rebootRequested }) => rebootRequested,
      };
    case "assignConfiguration":
      return {
        send: (endpoint, ids) => endpoint.assignConfiguration(ids, options.configurationId),
        stateOf: ({ configurationId }) => configurationId ?? "",
        isDone: ({ configurationId }) => configurationId === options.configurationId,
      };
  }
}

function describeState(device: Device, kind: DeviceSpec["kind"], now: number): string {
  if (isOffline(device, now)) return "The device is offline, and will act when it next connects.";
  if (kind !== "isolate" && kind !== "release") return "The vendor does not show it yet.";
  return `The vendor shows it as: ${labelOf(deviceLabels.isolation, device.isolation)}.`;
}

export const leftOut: TargetChange = {
  outcome: "failed",
  detail: "The vendor left this device out. It may have been removed, or not support this.",
};

const releasedMeanwhile: TargetChange = {
  outcome: "superseded",
  detail: "The device was released before it showed as isolated.",
};

const opposites: Partial<Record<Operation["kind"], Operation["kind"]>> = {
  isolate: "release",
  release: "isolate",
};

/** A rule chose the device from the mirror, which may be minutes old. */
function ruleObjection(
  { rule, approvalReason }: Operation,
  device: InventoryRecord,
): TargetChange | null {
  if (!rule || approvalReason !== null) return null;
  if (isCutOff(device)) return skipped("The device is isolated already.");
  if (isOrdinaryDevice({ type: device.type, isProtected: false })) return null;
  const detail =
    "The vendor no longer shows it as a workstation or a laptop, so a rule may not isolate it unasked.";
  return { outcome: "failed", detail, sentAt: null };
}

const idsOf = (targets: Target[]): string[] => targets.map(({ id }) => id);

export function deviceWorker(services: Services, operation: Operation & DeviceSpec): Worker {
  const { db, upstreams, now } = services;
  const command = commandOf(operation);
  // The mirror may be minutes old, and a change that it missed would look like this call's effect.
  const peeks = new Map<string, (id: string) => InventoryRecord | undefined>();

  async function recordIsolated(writer: Db, account: string, targets: Target[]): Promise<void> {
    if (operation.kind !== "isolate") return;
    const devices = targets.map(({ id, sentAt, stateBefore }) => ({
      id,
      sentAt: sentAt ?? now(),
      wasCutOff: stateBefore === null ? undefined : stateBefore === CUT_OFF,
    }));
    await recordIsolations(writer, operation, operation.options, account, devices);
  }

  return {
    batchSize: 250,
    async refresh(account, targets) {
      peeks.set(account, await peekAtDevices(services, account, idsOf(targets)));
    },
    async inspect(trx, account, targets) {
      const recent = await latestCalls(trx, account, targets, now() - MAX_EFFECT_DELAY);
      return ({ id, subject }) => {
        const device = peeks.get(account)?.(id);
        if (!device) return null;
        const objection = ruleObjection(operation, device);
        if (objection) return objection;
        // An earlier call that does not show yet could bring about the same change.
        const earlier = recent.get(subject);
        const mayFollowEarlier = earlier !== undefined && earlier !== opposites[operation.kind];
        return mayFollowEarlier && !command.isDone(device) ? null : command.stateOf(device);
      };
    },
    async send(account, targets) {
      const processed = await command.send((await upstreams.of(account)).endpoint, idsOf(targets));
      await recordIsolated(
        db,
        account,
        targets.filter(({ id }) => processed(id)),
      );
      return ({ id }) => (processed(id) ? { outcome: "sent", detail: null } : leftOut);
    },
    async confirm(account, targets, live) {
      const ids = idsOf(targets);
      const readAt = live ? now() : await devicesSyncedAt(services, account);
      const devices = await (live
        ? readDevices(services, account, ids)
        : findDevices(db, account, ids));
      const isolations =
        operation.kind === "isolate" ? await latestIsolations(db, account, ids) : undefined;
      return ({ id }) => {
        const own = isolations?.get(id);
        if (own?.operationId === operation.id && own.isOver && own.tookHold)
          return releasedMeanwhile;
        const device = devices.get(id);
        if (!device) return undefined;
        const detail = describeState(device, operation.kind, now());
        return { state: command.stateOf(device), isDone: command.isDone(device), readAt, detail };
      };
    },
    async onConfirmed(trx, account, targets) {
      if (operation.kind === "release") await recordReleases(trx, account, targets);
      // Those whose call had no response got no record when they were sent.
      else await recordIsolated(trx, account, targets);
    },
  };
}
