import type { TargetChange } from "@/lib/db/operation-targets";
import { deviceLabels, isOffline, type Device } from "@/lib/model/device";
import type { DeviceDeed, Operation } from "@/lib/model/operation";
import { labelOf } from "@/lib/model/words";
import type { Worker } from "@/lib/server/operations/worker";
import type { Services } from "@/lib/server/setup/services";
import type { EndpointClient, Processed } from "@/lib/upstream/endpoint/client";
import { recordIsolations, recordReleases } from "./isolations";
import { devicesSyncedSince, readDevices } from "./reads";

interface Command {
  send: (endpoint: EndpointClient, ids: string[]) => Promise<Processed>;
  isDone: (device: Device) => boolean;
}

function commandOf({ kind, options }: DeviceDeed): Command {
  switch (kind) {
    case "isolate":
      return {
        send: (endpoint, ids) => endpoint.isolate(ids, options),
        isDone: ({ isolation }) => isolation === "isolated",
      };
    case "release":
      return {
        send: (endpoint, ids) => endpoint.release(ids),
        isDone: ({ isolation }) => isolation === "none",
      };
    case "reboot":
      return {
        send: (endpoint, ids) => endpoint.reboot(ids, options),
        isDone: ({ rebootRequested }) => rebootRequested,
      };
    case "assignConfiguration":
      return {
        send: (endpoint, ids) => endpoint.assignConfiguration(ids, options.configurationId),
        isDone: ({ configurationId }) => configurationId === options.configurationId,
      };
  }
}

function standingOf(device: Device, kind: DeviceDeed["kind"], now: number): string {
  if (isOffline(device, now)) return "The device is offline, and will act when it next connects.";
  if (kind !== "isolate" && kind !== "release") return "The upstream does not show it yet.";
  return `The upstream shows it as: ${labelOf(deviceLabels.isolation, device.isolation)}.`;
}

export const leftOut: TargetChange = {
  outcome: "failed",
  detail: "The upstream left this device out. It may have been removed, or not support this.",
};

export function deviceWorker(services: Services, operation: Operation & DeviceDeed): Worker {
  const { upstreams, now } = services;
  const command = commandOf(operation);
  const remember = async (account: string, ids: string[], sentAt: number): Promise<void> => {
    if (operation.kind === "isolate")
      await recordIsolations(services, operation, operation.options, { account, ids, sentAt });
  };
  return {
    batchSize: 250,
    async send(account, targets) {
      const ids = targets.map(({ id }) => id);
      const sentAt = now();
      const processed = await command.send((await upstreams.of(account)).endpoint, ids);
      await remember(account, ids.filter(processed), sentAt);
      return ({ id }) => (processed(id) ? { outcome: "sent", detail: null } : leftOut);
    },
    async confirm(account, targets, live) {
      const ids = targets.map(({ id }) => id);
      const lastSent = Math.max(...targets.map(({ sentAt }) => sentAt ?? 0));
      const devices = await (live
        ? readDevices(services, account, ids)
        : devicesSyncedSince(services, account, ids, lastSent));
      if (operation.kind === "release")
        await recordReleases(services, account, [...devices.values()], lastSent);
      const isDone = (id: string): boolean => [devices.get(id) ?? []].flat().some(command.isDone);
      // These got no record when they were sent: the call had no answer, or the mirror lacked them.
      const found = targets.filter(
        ({ id, outcome }) =>
          isDone(id) && (outcome === "unknown" || !devices.get(id)?.isolationRecord),
      );
      await remember(
        account,
        found.map(({ id }) => id),
        lastSent,
      );

      return ({ id, outcome }) => {
        const device = devices.get(id);
        if (isDone(id)) return { outcome: "confirmed", detail: null };
        return device && outcome === "sent"
          ? { outcome, detail: standingOf(device, operation.kind, now()) }
          : undefined;
      };
    },
  };
}
