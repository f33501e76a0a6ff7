import { without, type Fields } from "@/simulator/incidents/records";
import { isoTime, minute } from "@/simulator/world/time";
import { groupOf } from "./groups";
import type { Configuration, Device } from "./records";

const heartbeatMs = 5 * minute;
const noConfiguration = { security_configuration_id: null, security_configuration_name: null };

export function lastConnection({ members, online, connectedAt }: Device, now: number): unknown {
  if ("last_connection" in members) return members.last_connection;
  return isoTime(online ? now - ((now - connectedAt) % heartbeatMs) : connectedAt);
}

export function deviceRecord(device: Device, now: number, withConfiguration: boolean): Fields {
  const record = { ...device.members, last_connection: lastConnection(device, now) };
  return without(withConfiguration ? record : { ...record, ...noConfiguration }, device.omitted);
}

export function protectionRecord(device: Device, now: number): Fields {
  const { members } = device;
  return {
    device_id: members.device_id,
    host_name: members.host_name,
    platform_id: members.platform_id,
    device_type: members.type,
    isolation_state: members.isolation_state,
    license_status: members.license_status,
    last_connection_date: lastConnection(device, now),
    reboot_requested: members.reboot_requested,
    reinstall_protection_requested: members.reinstall_protection_requested,
    reinstall_agent_requested: members.reinstall_agent_requested,
    ...device.protection,
  };
}

/** How a row of patches or of software names its device. */
export function holderFields(device: Device): Fields {
  const { members } = device;
  return {
    site_id: members.site_id,
    site_name: members.site_name,
    device_id: members.device_id,
    host_name: members.host_name,
    device_type: members.type,
    platform_id: members.platform_id,
    custom_group_folder_id: groupOf(device).id,
  };
}

export function configurationRecord({ id, name, description, isDefault }: Configuration): Fields {
  return { id, name, description, is_default: isDefault };
}

export function linkTo({ id, name }: Configuration): Fields {
  return { security_configuration_id: id, security_configuration_name: name };
}
