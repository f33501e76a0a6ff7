// None of these fails: any member may be missing or wrong.
import { z } from "zod";
import type { InventoryRecord, ProtectionReport } from "@/lib/model/devices/device";
import type { UnmanagedDevice } from "@/lib/model/devices/unmanaged-device";
import type { RecordKey } from "@/lib/model/lists/list";
import { toIso } from "@/lib/model/time/time";
import { flag, text, texts, time, type Fields } from "@/lib/upstream/lenient";
import * as codes from "./codes";
import { installationError, readReinstallError } from "./install-errors";

/** The upstream writes "never" as a day in the year 1. */
export const date = time.transform((at) => (at !== null && at > 0 ? toIso(at) : null));

const wireDevice = z.object({
  host_name: text,
  description: text,
  domain: text,
  type: codes.deviceType,
  platform_id: codes.platform,
  operating_system: text,
  ip_address: text,
  mac_addresses: texts,
  logged_on_users_list: texts,
  custom_group_folder_path: text,
  active_directory_canonical_name: text,
  security_configuration_id: text,
  security_configuration_name: text,
  isolation_state: codes.isolation,
  encryption: codes.state,
  license_status: codes.licenceStatus,
  agent_version: text,
  last_connection: date,
  reboot_requested: flag,
  reinstall_agent_requested: flag,
  reinstall_protection_requested: flag,
});

export function readDevice({ account, id }: RecordKey, raw: Fields): InventoryRecord {
  const wire = wireDevice.parse(raw);
  return {
    account,
    id,
    hostName: wire.host_name ?? id,
    description: wire.description,
    domain: wire.domain,
    type: wire.type,
    platform: wire.platform_id,
    operatingSystem: wire.operating_system,
    ipAddress: wire.ip_address,
    macAddresses: wire.mac_addresses,
    users: wire.logged_on_users_list,
    group: wire.custom_group_folder_path,
    directoryName: wire.active_directory_canonical_name,
    configurationId: wire.security_configuration_id,
    configuration: wire.security_configuration_name,
    isolation: wire.isolation_state,
    encryption: wire.encryption,
    licence: wire.license_status,
    agentVersion: wire.agent_version,
    lastSeen: wire.last_connection,
    rebootRequested: wire.reboot_requested ?? false,
    reinstallRequested:
      wire.reinstall_agent_requested === true || wire.reinstall_protection_requested === true,
  };
}

const wireProtection = z.object({
  accumulated_protection_status: codes.state,
  adaptive_defense_status: codes.state,
  file_antivirus_status: codes.state,
  firewall_status: codes.state,
  protection_engine_update_status: codes.update,
  protection_engine_version: text,
  knowledge_catalog_update_status: codes.update,
  knowledge_catalog_date: date,
});

export function readProtection(raw: Fields): ProtectionReport {
  const wire = wireProtection.parse(raw);
  return {
    overall: wire.accumulated_protection_status,
    advanced: wire.adaptive_defense_status,
    antivirus: wire.file_antivirus_status,
    firewall: wire.firewall_status,
    engine: wire.protection_engine_update_status,
    engineVersion: wire.protection_engine_version,
    knowledge: wire.knowledge_catalog_update_status,
    knowledgeDate: wire.knowledge_catalog_date,
    reinstallErrors: [
      ...readReinstallError("agent", raw.reinstall_agent_error),
      ...readReinstallError("protection", raw.reinstall_protection_error),
    ],
  };
}

const wireUnmanaged = z.object({
  host_name: text,
  description: text,
  ip_address: text,
  mac_address: text,
  network_interface_controller_vendor: text,
  probe_name: text,
  last_seen_datetime: date,
  visible: flag,
  status: codes.unmanagedStatus,
  installation_error: installationError,
});

export function readUnmanaged({ account, id }: RecordKey, raw: Fields): UnmanagedDevice {
  const wire = wireUnmanaged.parse(raw);
  return {
    account,
    id,
    hostName: wire.host_name,
    description: wire.description,
    ipAddress: wire.ip_address,
    macAddress: wire.mac_address,
    vendor: wire.network_interface_controller_vendor,
    discoveredBy: wire.probe_name,
    lastSeen: wire.last_seen_datetime,
    visible: wire.visible ?? true,
    status: wire.status,
    installationError: wire.installation_error,
  };
}
