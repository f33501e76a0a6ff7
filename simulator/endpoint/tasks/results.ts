import { platforms } from "@/simulator/endpoint/records";
import type { Fields } from "@/simulator/incidents/records";
import type { Random } from "@/simulator/world/random";
import { indicators, malware, patches, withdrawnPatch, type Patch } from "./catalogue";
import { taskTypes } from "./records";

export const patchResults = {
  installed: 1,
  waitingForReboot: 2,
  downloadError: 3,
  installError: 4,
  alreadyInstalled: 5,
  uninstalled: 6,
  uninstallError: 7,
} as const;

export function loginOf({ logged_on_users_list: users }: Fields): string {
  const user: unknown = Array.isArray(users) ? users[0] : undefined;
  return typeof user === "string" ? user.replace(/^.*\\/, "") : "Public";
}

function pathOn(device: Fields, place: string): string {
  const path = `${loginOf(device)}/${place}`;
  if (device.platform_id === platforms.linux) return `/home/${path}`;
  if (device.platform_id === platforms.macos) return `/Users/${path}`;
  return `C:/Users/${path}.exe`.replaceAll("/", "\\");
}

/** Each has a path of its own. */
export function malwareOn(random: Random, device: Fields, count: number): Fields[] {
  return Array.from({ length: count }, (_, index) => {
    const { category, place } = random.pick(malware);
    return {
      malware_category: category,
      path: pathOn(device, index === 0 ? place : `${place}_${index + 1}`),
      number_of_occurrences: 1,
    };
  });
}

export function patchResult(patch: Patch, result: number, date: unknown): Fields {
  return {
    patch_info: {
      patch_name: patch.name,
      product_name: patch.product,
      product_version: patch.version,
      criticality: patch.criticality,
      installation_date: date,
      result,
    },
  };
}

/** The group that a result of this type of task fills. */
export function defaultResult(
  random: Random,
  type: unknown,
  device: Fields,
  date: unknown,
): Fields {
  switch (type) {
    case taskTypes.install:
      return patchResult(random.pick(patches.windows), patchResults.installed, date);
    case taskTypes.uninstall:
      return patchResult(withdrawnPatch, patchResults.uninstalled, date);
    case taskTypes.ioc: {
      const { name, description } = random.pick(indicators);
      return { ioc_info: { ioc_name: name, ioc_description: description } };
    }
    default:
      return { malware_info: malwareOn(random, device, 1)[0] };
  }
}
