import type { Action } from "@/simulator/incidents/records";
import { allTenants } from "@/simulator/provider/tree";
import type { State, Tenant } from "@/simulator/state";
import { hour } from "@/simulator/world/time";
import { engine, isolation, type Device } from "./records";

const restartMs = 20_000;

/** Long enough for a console, which sees only `last_connection`, to take the device as offline. */
export const offlineMs = 3 * hour;

export const isolate = { via: isolation.applying, ends: isolation.isolated };
export const release = { via: isolation.removing, ends: isolation.none };

type Move = typeof isolate | typeof release;

/** The devices that a command reaches, each once. */
export function targetsOf({ quirks }: State, tenant: Tenant, ids: string[]): Device[] {
  const unprocessed = new Set(quirks.unprocessedDevices);
  return [...new Set(ids)]
    .filter((id) => !unprocessed.has(id))
    .flatMap((id) => tenant.devices.get(id) ?? []);
}

/** The field of a response that names the devices which the call did not reach. */
export function leftOutField(
  { quirks }: State,
  ids: string[],
  reached: Device[],
): { no_executed_by_not_found_device_ids: string[] | string } {
  const found = new Set(reached.map(({ id }) => id));
  const leftOut = [...new Set(ids)].filter((id) => !found.has(id));
  return {
    no_executed_by_not_found_device_ids: quirks.leftOutAsText ? leftOut.join(",") : leftOut,
  };
}

function finishMove({ quirks }: State, device: Device): void {
  if (!device.pendingIsolation || !device.online || quirks.holdDevices) return;
  device.members.isolation_state = device.pendingIsolation.ends;
  device.pendingIsolation = undefined;
}

function finishMoveLater(state: State, device: Device, ends: number): void {
  const pending = { ends };
  device.pendingIsolation = pending;
  state.timers.after(state.settings.actionMs, () => {
    if (device.pendingIsolation === pending) finishMove(state, device);
  });
}

export function startMove(state: State, device: Device, { via, ends }: Move): void {
  if (device.members.isolation_state === ends || device.pendingIsolation?.ends === ends) return;
  device.members.isolation_state = via;
  finishMoveLater(state, device, ends);
}

export function resumeHeldMoves(state: State): void {
  for (const device of allTenants(state).flatMap(({ devices }) => [...devices.values()])) {
    if (device.pendingIsolation) finishMoveLater(state, device, device.pendingIsolation.ends);
  }
}

/** The action has already had its delay, so a device that can comply does so at once. */
export function followAction(state: State, tenant: Tenant, { members }: Action): void {
  const { status, command, entityId } = members;
  const device = typeof entityId === "string" ? tenant.devices.get(entityId) : undefined;
  if (!device || status !== "performed") return;
  if (command !== "isolate" && command !== "unIsolate") return;
  startMove(state, device, command === "isolate" ? isolate : release);
  finishMove(state, device);
}

function restartLater(state: State, device: Device, delayMs: number): void {
  const pending = { delayMs };
  device.pendingReboot = pending;
  state.timers.after(delayMs + restartMs, () => {
    if (device.pendingReboot !== pending || !device.online) return;
    device.pendingReboot = undefined;
    device.members.reboot_requested = false;
    if (device.protection.protection_engine_update_status === engine.waitingForReboot) {
      device.protection.protection_engine_update_status = engine.updated;
    }
  });
}

export function reboot(state: State, device: Device, delayMs: number): void {
  device.reboots += 1;
  device.members.reboot_requested = true;
  restartLater(state, device, delayMs);
}

export function setOnline(state: State, device: Device, online: boolean): void {
  delete device.members.last_connection;
  if (device.online === online) return;
  device.online = online;
  device.connectedAt = Date.now() - (online ? 0 : offlineMs);
  if (!online) return;
  device.reconnectedAt = device.connectedAt;
  const move = [isolate, release].find(({ via }) => via === device.members.isolation_state);
  if (move) finishMoveLater(state, device, move.ends);
  if (device.pendingReboot) restartLater(state, device, device.pendingReboot.delayMs);
}
