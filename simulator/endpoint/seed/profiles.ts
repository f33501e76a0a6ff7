import type { Platform } from "@/simulator/endpoint/records";
import { departments, type Host } from "@/simulator/world/fleet";
import type { Random } from "@/simulator/world/random";
import type { Profile } from "./compose";

const serverRoles = ["APP", "SQL", "WEB", "FILE", "BUILD", "MON"];
const unusualPlatforms: Platform[] = ["macos", "macos", "linux"];

/** Names that a careless match would confuse. */
export const lookalikes = ["WS-1", "WS-10", "WS-11", "WS-100", "LAB-2", "LAB-20"].map(
  (name, index): Profile => ({
    name,
    type: "workstation",
    platform: "windows",
    logins: [`training0${index + 1}`],
  }),
);

/** Incidents give every host Windows paths. */
export function profileOf({ id, name, type, login, address }: Host): Profile {
  const logins = name === "SRV-FILE-02" ? [login, "it04"] : [login];
  return { id, name, type, address, logins, platform: "windows" };
}

/** A device that no incident names. The number makes its name unique. */
export function furtherProfile(random: Random, number: number): Profile {
  const [prefix, department] = random.pick(departments);
  const login = `${department}${number}`;
  const roll = random.fraction();
  if (roll < 0.04) {
    const platform = random.pick<Platform>(["android", "ios"]);
    return { name: `MOB-${prefix}-${number}`, type: "mobile", platform, logins: [] };
  }
  if (roll < 0.16) {
    const name = `SRV-${random.pick(serverRoles)}-${number}`;
    const platform = random.chance(0.5) ? "linux" : "windows";
    return { name, type: "server", platform, logins: random.chance(0.2) ? [`it${number}`] : [] };
  }
  const laptop = random.chance(0.55);
  return {
    name: `${prefix}-${laptop ? "LT" : "WS"}-${number}`,
    type: laptop ? "laptop" : "workstation",
    platform: random.chance(0.2) ? random.pick(unusualPlatforms) : "windows",
    logins: random.chance(0.85) ? [login] : [],
  };
}
