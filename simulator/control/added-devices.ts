import { offlineMs } from "@/simulator/endpoint/commands";
import type { Device } from "@/simulator/endpoint/records";
import { composeDevice, type Profile } from "@/simulator/endpoint/seed/compose";
import { composeUnmanaged } from "@/simulator/endpoint/seed/unmanaged";
import { linkTo } from "@/simulator/endpoint/wire";
import { Refusal } from "@/simulator/http/refusal";
import { without, type Fields } from "@/simulator/incidents/records";
import type { State, Tenant } from "@/simulator/state";
import { tenantOf } from "./command";

interface Added {
  account: string;
  id: string;
}

interface NewDevice {
  members: Fields;
  omit?: string[];
  offline?: boolean;
  protection?: Fields;
}

export function tenantFor(state: State, { account }: Fields): Tenant {
  return typeof account === "string" ? tenantOf(state, account) : state.tenants[0];
}

function idFor(state: State, taken: Map<string, unknown>, members: Fields): string {
  const id = members.device_id;
  if (typeof id !== "string") return state.endpoint.random.uuid();
  if (taken.has(id)) throw new Refusal(409, `The account has a device with the id ${id}.`);
  return id;
}

export function changeDevice(
  tenant: Tenant,
  device: Device,
  members: Fields,
  protection?: Fields,
): void {
  const configuration = tenant.configurations.find(
    ({ id }) => id === members.security_configuration_id,
  );
  Object.assign(
    device.members,
    configuration && linkTo(configuration),
    without(members, ["account"]),
  );
  Object.assign(device.protection, protection);
  // What is given must not be overwritten by a command that is still in progress.
  if ("isolation_state" in members) device.pendingIsolation = undefined;
  if ("reboot_requested" in members) device.pendingReboot = undefined;
}

function addNamed(state: State, name: string, given: NewDevice): Added & { hostName: unknown } {
  const tenant = tenantFor(state, given.members);
  const id = idFor(state, tenant.devices, given.members);
  const logins = [`user.${id.slice(0, 6)}`];
  const profile: Profile = { id, name, type: "workstation", platform: "windows", logins };
  const device = composeDevice(
    state,
    tenant,
    profile,
    Date.now() - (given.offline ? offlineMs : 0),
  );
  device.online = !given.offline;
  device.omitted = given.omit ?? device.omitted;
  changeDevice(tenant, device, given.members, given.protection);
  tenant.devices.set(id, device);
  return { account: tenant.account.accountId, id, hostName: device.members.host_name };
}

export function addDevice(state: State, given: NewDevice): Added {
  return addNamed(state, `NEW-WS-${String(++state.endpoint.added).padStart(4, "0")}`, given);
}

export function addDevices(
  state: State,
  { count, members }: { count: number; members: Fields },
): Added[] {
  if (count > 1 && typeof members.device_id === "string") {
    throw new Refusal(409, "Several devices cannot share an id.");
  }
  return Array.from({ length: count }, () =>
    addNamed(state, `BULK-${++state.endpoint.addedInBulk}`, { members }),
  );
}

export function addUnmanagedDevice(state: State, { members }: { members: Fields }): Added {
  const tenant = tenantFor(state, members);
  const id = idFor(state, tenant.unmanaged, members);
  const composed = composeUnmanaged(state, tenant, id, Date.now());
  tenant.unmanaged.set(id, { ...composed, ...without(members, ["account"]) });
  return { account: tenant.account.accountId, id };
}
