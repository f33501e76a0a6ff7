import { configurationTypes, type Configuration } from "@/simulator/endpoint/records";
import type { Random } from "@/simulator/world/random";

const { deployment, computers, android, ios } = configurationTypes;

/** The first of each type is its default. */
const written = [
  { type: deployment, name: "Default network", description: "Connects directly" },
  { type: deployment, name: "Branch offices", description: "Connects through the branch's proxy" },
  { type: computers, name: "Default settings", description: "Hardening mode, firewall on" },
  { type: computers, name: "Servers", description: "Lock mode, with database exclusions" },
  { type: computers, name: "Finance lockdown", description: "Lock mode, no removable drives" },
  { type: computers, name: "Developers", description: "Build folders are not scanned" },
  { type: computers, name: "Audit only", description: "Reports threats and blocks nothing" },
  { type: android, name: "Android default", description: "Antivirus and anti-theft" },
  { type: ios, name: "iOS default", description: "Web protection and anti-theft" },
];

export function createConfigurations(random: Random): Configuration[] {
  return written.map((entry, index) => ({
    ...entry,
    id: random.uuid(),
    isDefault: written[index - 1]?.type !== entry.type,
  }));
}
