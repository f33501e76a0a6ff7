import type { Patch } from "@/simulator/endpoint/patches/records";
import type { Device } from "@/simulator/endpoint/records";
import type { Fields } from "@/simulator/incidents/records";
import type { Tenant } from "@/simulator/state";
import type { Product } from "./catalogue";

const neglectedShare = 0.14;

function offeredTo({ members }: Device, catalogue: Product[]): Product[] {
  return catalogue.filter(({ program }) =>
    program.kind === "system"
      ? String(members.operating_system).startsWith(program.name)
      : program.platforms.includes(Number(members.platform_id)),
  );
}

function install({ posture }: Tenant, device: Device, offered: Product[]): void {
  const { random } = posture;
  const [chanceOfOld, maxBehind] = random.chance(neglectedShare) ? [0.33, 3] : [0.2, 1];
  const software: Fields[] = [];
  const patches: Patch[] = [];
  for (const { program, share, releases } of offered) {
    if (program.kind !== "system" && !random.chance(share)) continue;
    const release = releases[random.chance(chanceOfOld) ? random.integer(1, maxBehind) : 0];
    if (!release) continue;
    software.push(release.software);
    patches.push(...release.missing);
  }
  posture.software.set(device, software);
  posture.patches.set(device, patches);
}

/** Gives each computer its programs, and the patches that their versions lack. */
export function seedInstallations(tenant: Tenant, catalogue: Product[]): void {
  const bySystem = new Map<unknown, Product[]>();
  for (const device of tenant.devices.values()) {
    const system = device.members.operating_system;
    const offered = bySystem.get(system) ?? offeredTo(device, catalogue);
    bySystem.set(system, offered);
    install(tenant, device, offered);
  }
}
