import { composeDevice } from "@/simulator/endpoint/seed/compose";
import { profileOf } from "@/simulator/endpoint/seed/profiles";
import { detect, everydaySighting } from "@/simulator/incidents/seed/detection";
import type { State, Tenant } from "@/simulator/state";
import type { Host } from "@/simulator/world/fleet";
import { day, hour } from "@/simulator/world/time";

const devicesEach = 12;
const incidentsEach = 6;

function hostsOf({ fleet }: Tenant): Host[] {
  return fleet.hosts.slice(-devicesEach);
}

export function seedManagedDevices(state: State, tenant: Tenant, now: number): void {
  for (const host of hostsOf(tenant)) {
    tenant.devices.set(host.id, composeDevice(state, tenant, profileOf(host), now));
  }
}

export function seedManagedIncidents(state: State, tenant: Tenant, now: number): void {
  const { random } = state;
  for (let made = 0; made < incidentsEach; made++) {
    const sighting = everydaySighting(state, tenant, now - random.integer(hour, 14 * day));
    const onServer = sighting.host.type === "server";
    const hosts = hostsOf(tenant).filter(({ type }) => (type === "server") === onServer);
    detect(state, tenant, { ...sighting, host: random.pick(hosts) });
  }
}
