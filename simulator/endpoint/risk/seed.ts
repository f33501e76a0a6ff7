import type { Tenant } from "@/simulator/state";
import { factors } from "./factors";

/** Gives devices the factors that no other call shows. The platform is checked on assessment. */
export function seedRisk({ devices, posture: { random } }: Tenant): void {
  for (const device of devices.values()) {
    device.seededFactors = factors
      .filter(({ share }) => share !== undefined && random.chance(share))
      .map(({ code }) => code);
  }
}
