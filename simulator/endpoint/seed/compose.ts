import {
  deviceTypes,
  engine,
  isolation,
  platforms,
  type Device,
  type DeviceType,
  type Platform,
} from "@/simulator/endpoint/records";
import { linkTo } from "@/simulator/endpoint/wire";
import type { Fields } from "@/simulator/incidents/records";
import type { State, Tenant } from "@/simulator/state";
import { hour, isoTime } from "@/simulator/world/time";

export interface Profile {
  name: string;
  type: DeviceType;
  platform: Platform;
  /** Without the domain. */
  logins: string[];
  id?: string;
  address?: string;
}

const departments = new Map(
  Object.entries({
    FIN: "Finance",
    HR: "Human resources",
    SAL: "Sales",
    ENG: "Engineering",
    OPS: "Operations",
    IT: "IT",
    MKT: "Marketing",
    REC: "Reception",
    SRV: "Servers",
    MOB: "Mobile devices",
  }),
);

const configurationOfGroup = new Map([
  ["Servers", "Servers"],
  ["Finance", "Finance lockdown"],
  ["Engineering", "Developers"],
]);

const systems: Record<Platform, string[]> = {
  windows: ["Windows 11 Enterprise (24H2)", "Windows 11 Pro (23H2)", "Windows 10 Pro (22H2)"],
  linux: ["Ubuntu 24.04 LTS", "Debian 12", "Red Hat Enterprise Linux 9.4"],
  macos: ["macOS 15.3", "macOS 14.7"],
  android: ["Android 15", "Android 14"],
  ios: ["iOS 18.3", "iOS 17.7"],
};

const windowsServers = ["Windows Server 2022 Standard", "Windows Server 2019 Standard"];
const [enabled, notAvailable] = [1, 6];
const nothing: readonly string[] = [];

function configurationName({ platform }: Profile, group: string): string {
  if (platform === "android") return "Android default";
  if (platform === "ios") return "iOS default";
  return configurationOfGroup.get(group) ?? "Default settings";
}

function slugOf({ account }: Tenant): string {
  return account.name.toLowerCase().replaceAll(" ", "-");
}

export function siteOf(tenant: Tenant): Fields {
  return { account_id: tenant.account.accountId, site_id: `site-${slugOf(tenant)}` };
}

function healthyProtection({ type, platform }: Profile, now: number): Fields {
  return {
    accumulated_protection_status: enabled,
    adaptive_defense_status: type === "mobile" ? notAvailable : enabled,
    file_antivirus_status: enabled,
    firewall_status: platform === "windows" ? enabled : notAvailable,
    protection_engine_update_status: engine.updated,
    protection_engine_version: "8.00.23.0001",
    knowledge_catalog_update_status: 2,
    knowledge_catalog_date: isoTime(now - (now % hour) - hour),
  };
}

/** A healthy, online, licensed device that is not stored yet. */
export function composeDevice(state: State, tenant: Tenant, profile: Profile, now: number): Device {
  const { random, network } = state.endpoint;
  const { name, type, platform, logins, id = random.uuid() } = profile;
  const windows = platform === "windows";
  const group = departments.get(name.replace(/-.*/, "")) ?? "Office";
  const domain = `corp.${slugOf(tenant)}.example`;
  const wanted = configurationName(profile, group);
  const configuration = tenant.configurations.find((candidate) => candidate.name === wanted);
  const members = {
    device_id: id,
    ...siteOf(tenant),
    site_name: tenant.account.name,
    host_name: name,
    description: "",
    domain: type === "mobile" ? "" : domain,
    type: deviceTypes[type],
    platform_id: platforms[platform],
    ip_address: profile.address ?? network.address(),
    mac_addresses: type === "laptop" ? [network.mac(), network.mac()] : [network.mac()],
    operating_system: random.pick(
      windows && type === "server" ? windowsServers : systems[platform],
    ),
    license_status: 0,
    isolation_state: isolation.none,
    encryption: windows || platform === "macos" ? enabled : notAvailable,
    reinstall_protection_requested: false,
    reinstall_agent_requested: false,
    reboot_requested: false,
    agent_version: "1.23.04.0000",
    ...(configuration && linkTo(configuration)),
    logged_on_users_list: logins.map((login) => (windows ? `CORP\\${login}` : login)),
    custom_group_folder_path: `All\\${group}${type === "laptop" ? "\\Laptops" : ""}`,
    active_directory_canonical_name: windows ? `${domain}/${group}/${name}` : null,
  };
  return {
    id,
    members,
    protection: healthyProtection(profile, now),
    omitted: nothing,
    online: true,
    connectedAt: now,
    reboots: 0,
  };
}
