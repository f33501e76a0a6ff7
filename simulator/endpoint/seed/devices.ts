import { offlineMs } from "@/simulator/endpoint/commands";
import { deviceTypes, isolation, platforms, type Device } from "@/simulator/endpoint/records";
import type { State, Tenant } from "@/simulator/state";
import type { Random } from "@/simulator/world/random";
import { day, hour, isoTime, minute } from "@/simulator/world/time";
import { composeDevice, type Profile } from "./compose";
import { furtherProfile, lookalikes, profileOf } from "./profiles";
import { outdatedKnowledge, deviceIssues } from "./device-issues";
import { seedUnmanaged } from "./unmanaged";

const issueEvery = 9;
/** Above the numbers in the names of the incidents' hosts. */
const firstNumber = 200;
const descriptions = [
  "Hot desk",
  "On loan",
  "Second floor",
  "Due for replacement",
  "Montréal office",
];

function goOffline(device: Device, since: number): void {
  device.online = false;
  device.connectedAt = since;
  device.protection.knowledge_catalog_date = isoTime(since - hour);
}

function vary(random: Random, device: Device, now: number): void {
  const { members, protection } = device;
  const server = members.type === deviceTypes.server;
  if (!server && random.chance(0.25)) members.description = random.pick(descriptions);
  if (members.encryption === 1 && random.chance(0.15)) members.encryption = 2;
  const roll = random.fraction() * (server ? 5 : 1);
  if (roll < 0.03) {
    goOffline(device, now - random.integer(8 * day, 45 * day));
    Object.assign(protection, outdatedKnowledge(device.connectedAt - hour));
  } else if (roll < 0.11) {
    goOffline(device, now - random.integer(2 * hour, 40 * hour));
  }
}

function seedAccount(state: State, tenant: Tenant, profiles: Profile[], now: number): void {
  const { random } = state.endpoint;
  const { hosts, bystanders } = tenant.fleet;
  const devices = profiles.map((profile) =>
    composeDevice(state, tenant, profile, now - random.integer(0, minute)),
  );
  for (const device of devices) tenant.devices.set(device.id, device);

  const away = devices.find(({ members }) => members.host_name === "FIN-LT-022");
  if (away) goOffline(away, now - offlineMs);
  // The hosts of the attack stories come first, and are otherwise left healthy.
  const [isolated, ...others] = devices.slice(hosts.length - bystanders.length);
  if (isolated) isolated.members.isolation_state = isolation.isolated;

  for (const device of others) vary(random, device, now);
  const kinds = deviceIssues(now);
  others
    .filter(
      ({ members }, index) => index % issueEvery === 0 && members.platform_id === platforms.windows,
    )
    .forEach((device, index) => {
      const issue = kinds[index % kinds.length];
      Object.assign(device.members, issue?.members);
      Object.assign(device.protection, issue?.protection);
    });
}

/** Exactly `count` devices, half in each account. The hosts that incidents name come first. */
export function seedDevices(state: State, count: number, now: number): void {
  if (count <= 0) return;
  let number = firstNumber;
  state.tenants.forEach((tenant, index) => {
    const share = index === 0 ? Math.ceil(count / 2) : Math.floor(count / 2);
    const written = [...tenant.fleet.hosts.map(profileOf), ...(index === 0 ? lookalikes : [])];
    const profiles = Array.from(
      { length: share },
      (_, place) => written[place] ?? furtherProfile(state.endpoint.random, number++),
    );
    seedAccount(state, tenant, profiles, now);
    seedUnmanaged(state, tenant, now);
  });
}
