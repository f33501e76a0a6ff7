// None of these fails: any field may be missing or wrong.
import { z } from "zod";
import type { InventoryRecord, ProtectionReport } from "@/lib/model/devices/device";
import type { UnmanagedDevice } from "@/lib/model/devices/unmanaged-device";
import type { RecordKey } from "@/lib/model/lists/list";
import { toIso } from "@/lib/model/time/time";
import { flag, text, texts, time, unquoted, type Fields } from "@/lib/upstream/lenient";
import * as codes from "./codes";

const causes: [codes: number[], words: string][] = [
  [[200_000, 200_053], "The computer could not be reached"],
  [[201_312, 201_326], "The credentials were wrong"],
  [[299_999], "The discovering computer is not available"],
  [[300_000, 301_077], "The operating system is not supported"],
  [[400_000, 400_002, 400_112], "The agent's installer could not be downloaded"],
  [[500_000, 500_112], "The agent's installer could not be copied"],
  [[600_000, 601_603], "The agent could not be installed"],
  [[700_000, 701_603], "The agent could not be registered"],
  [[900_000, 901_603], "The protection could not be installed"],
  [[900_112], "There is not enough disk space"],
  [[901_601], "The installer service is not working"],
  [[901_602], "The user cancelled the removal of another security product"],
  [[901_618], "Another installation is under way"],
  [[999_999], "The installation failed for a reason that it did not record"],
  [[1_000_000], "The protection could not be downloaded"],
  [[1_100_000], "Another security product could not be removed"],
  [[1_200_000], "There is no uninstaller for another security product"],
];

const steps = new Map([
  ["0", "Before the agent's installation began"],
  ["1", "Connecting to the computer"],
  ["2", "Finding out its operating system"],
  ["3", "Getting the agent's installer"],
  ["4", "Copying the agent's installer"],
  ["5", "Installing the agent"],
  ["6", "Registering the agent"],
  ["8", "Installing the protection"],
  ["9", "Updating the protection"],
  ["10", "Removing another security product"],
  ["11", "Finding the uninstaller of another security product"],
]);

function causeOf(code: string | null): string | undefined {
  return causes.find(([codes]) => codes.includes(Number(code)))?.[1];
}

const installationError = text.transform((code) =>
  code === null || code === "0" ? null : (causeOf(code) ?? `Unknown (${code})`),
);

const wireError = z.object({ error: text, code: text, date_time: time, step: text });

type ReinstallError = ProtectionReport["reinstallErrors"][number];

/** It comes as a string that holds JSON. One that cannot be decoded is still an error. */
function readReinstallError(part: ReinstallError["part"], value: unknown): ReinstallError[] {
  const content = unquoted(value);
  if (content === null || content === undefined || content === "") return [];
  const wire = wireError.safeParse(content).data;
  const {
    error = text.parse(content),
    code = null,
    step = null,
    date_time: at = null,
  } = wire ?? {};
  if (wire && error === null && code === null && step === null) return [];
  // The specification does not say which of the two fields holds the installation error's number.
  const inWords = error !== null && !/^-?\d+$/.test(error) ? error : undefined;
  const number = [error, code].filter((one) => one !== null && one !== inWords).join(", ");
  return [
    {
      part,
      step: steps.get(step ?? "") ?? (step === null ? "Unknown" : `Unknown (${step})`),
      cause:
        causeOf(error) ?? causeOf(code) ?? inWords ?? (number ? `Unknown (${number})` : "Unknown"),
      code: number || null,
      timestamp: toIso(at),
    },
  ];
}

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
