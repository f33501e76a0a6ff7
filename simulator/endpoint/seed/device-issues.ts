import { engine } from "@/simulator/endpoint/records";
import type { Fields } from "@/simulator/incidents/records";
import { day, isoTime } from "@/simulator/world/time";

export interface DeviceIssue {
  members?: Fields;
  protection?: Fields;
}

const status = { none: 0, disabled: 2, error: 3, installError: 4, noLicense: 5 };

function everywhere(code: number): Fields {
  return {
    accumulated_protection_status: code,
    adaptive_defense_status: code,
    file_antivirus_status: code,
    firewall_status: code,
  };
}

function only(field: string, code: number): DeviceIssue {
  return { protection: { accumulated_protection_status: code, [field]: code } };
}

function unlicensed(licenseStatus: number): DeviceIssue {
  return {
    members: { license_status: licenseStatus, encryption: status.noLicense },
    protection: everywhere(status.noLicense),
  };
}

/** `error` is one of the installation errors, whose last digits are the system's own code. */
function failedReinstall(
  part: "agent" | "protection",
  step: number,
  error: number,
  at: number,
): DeviceIssue {
  const failure = { error, code: error % 100_000, date_time: isoTime(at), step };
  return {
    members: { [`reinstall_${part}_requested`]: true },
    protection: {
      ...everywhere(part === "agent" ? status.error : status.installError),
      [`reinstall_${part}_error`]: JSON.stringify(failure),
    },
  };
}

export function outdatedKnowledge(since: number): Fields {
  return { knowledge_catalog_update_status: 1, knowledge_catalog_date: isoTime(since) };
}

/** Each kind of issue that a Windows device can have. */
export function deviceIssues(now: number): DeviceIssue[] {
  const olderEngine = (code: number): DeviceIssue => ({
    members: { agent_version: "1.22.01.0000" },
    protection: {
      protection_engine_update_status: code,
      protection_engine_version: "8.00.22.0023",
    },
  });
  return [
    olderEngine(engine.waitingForReboot),
    { protection: outdatedKnowledge(now - 12 * day) },
    only("file_antivirus_status", status.disabled),
    failedReinstall("protection", 8, 900_112, now - day),
    olderEngine(engine.outdated),
    unlicensed(1),
    only("adaptive_defense_status", status.error),
    failedReinstall("agent", 1, 201_326, now - 2 * day),
    only("firewall_status", status.disabled),
    { members: { encryption: status.error } },
    {
      members: { encryption: status.none },
      protection: {
        ...everywhere(status.none),
        protection_engine_update_status: engine.unknown,
        protection_engine_version: null,
      },
    },
    unlicensed(2),
    failedReinstall("protection", 10, 1_100_000, now - 4 * day),
    { members: { encryption: status.installError } },
    { protection: outdatedKnowledge(now - 41 * day) },
    failedReinstall("agent", 5, 601_603, now - 3 * day),
    unlicensed(3),
  ];
}
