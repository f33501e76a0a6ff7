import { finishAction, recordAction } from "@/simulator/incidents/actions";
import { setStatus } from "@/simulator/incidents/changes";
import { dialects } from "@/simulator/incidents/dialects";
import type { State, Tenant } from "@/simulator/state";
import { consoleOperator as user } from "@/simulator/world/accounts";
import { hostNamed } from "@/simulator/world/fleet";
import { day, hour } from "@/simulator/world/time";
import { detect, everydaySighting } from "./detection";
import { falsePositive } from "./endpoint-threats";
import { intrusionStory } from "./intrusion-story";
import { ransomwareStory, seededTelling } from "./ransomware-story";
import type { Scene } from "./story";
import { stragglers } from "./stragglers";

export const falsePositiveShare = 0.25;

const closingComments = [
  "Stopped at the source. A full scan found nothing else.",
  "Spoke to the user, who had not opened it.",
  "Expected: part of the quarterly security test.",
  "Same cause as an earlier incident on this host.",
  "No sign of follow-up activity after 24 hours.",
];

const addressHistory = [
  { command: "blockAddress", address: "198.51.100.77", daysAgo: 26 },
  { command: "blockAddress", address: "203.0.113.14", daysAgo: 19 },
  { command: "blockAddress", address: "198.51.100.140", daysAgo: 12 },
  { command: "unblockAddress", address: "203.0.113.14", daysAgo: 9 },
  { command: "blockAddress", address: "2001:db8:4f::19", daysAgo: 3 },
];

function chanceOfOpen(ageMs: number): number {
  if (ageMs < 2 * day) return 0.9;
  if (ageMs < 7 * day) return 0.55;
  return ageMs < 14 * day ? 0.2 : 0.03;
}

function seedScene(state: State, tenant: Tenant, scene: Scene, now: number): void {
  const { host, ageMs, comment, ...sighting } = scene;
  const at = now - ageMs;
  const incident = detect(state, tenant, { ...sighting, host: hostNamed(tenant.fleet, host), at });
  if (comment === undefined) return;
  const status = dialects[tenant.account.dialect].viewed;
  setStatus(state, tenant, incident, { status, user, comment }, at + Math.min(ageMs / 2, day));
}

function seedEveryday(state: State, now: number): void {
  const { random } = state;
  const tenant = random.pick(state.tenants);
  const ageMs = random.integer(hour / 4, 60 * day);
  const incident = detect(state, tenant, everydaySighting(state, tenant, now - ageMs));
  const handledAt = incident.createdAt + random.integer(1, Math.min(ageMs, 2 * day));
  if (!random.chance(chanceOfOpen(ageMs))) {
    const comment = random.chance(0.3) ? random.pick(closingComments) : undefined;
    setStatus(state, tenant, incident, { status: "closed", user, comment }, handledAt);
  } else if (random.chance(0.6)) {
    const status = dialects[tenant.account.dialect].viewed;
    setStatus(state, tenant, incident, { status, user }, handledAt);
  }
}

function seedBlockedAddresses(state: State, tenant: Tenant, now: number): void {
  const firewall = { entityId: tenant.fleet.firewall.id, entityType: "appliance" };
  for (const { command, address, daysAgo } of addressHistory) {
    const at = now - daysAgo * day - state.random.integer(0, 12 * hour);
    const members = { ...firewall, command, parameters: { address }, initiatedBy: user };
    const action = recordAction(state, tenant, undefined, members, at);
    finishAction(tenant, action, { status: "performed" }, at + 2000);
  }
}

/** Exactly `count` incidents: the written ones first, then the false positive, then the rest. */
export function seedIncidents(state: State, count: number, now: number): void {
  if (count <= 0) return;
  const { random, tenants } = state;
  const [first, second] = tenants;
  const scenes = [
    ...ransomwareStory(seededTelling).map((scene) => ({ scene, tenant: first })),
    ...intrusionStory.map((scene) => ({ scene, tenant: second })),
    ...stragglers.map((scene, index) => ({ scene, tenant: index % 2 === 0 ? first : second })),
  ].slice(0, count);
  for (const { scene, tenant } of scenes) seedScene(state, tenant, scene, now);

  const noise = Math.min(Math.floor(count * falsePositiveShare), count - scenes.length);
  for (let made = 0; made < noise; made++) {
    const host = random.pick(first.fleet.bystanders);
    detect(state, first, { threat: falsePositive, host, at: now - random.integer(0, 2 * day) });
  }
  for (let made = scenes.length + noise; made < count; made++) seedEveryday(state, now);
  for (const tenant of tenants) seedBlockedAddresses(state, tenant, now);
}
