import { Refusal } from "@/simulator/http/refusal";
import { composeIncident } from "@/simulator/incidents/seed/compose";
import { storeDetection } from "@/simulator/incidents/seed/detection";
import type { State, Tenant } from "@/simulator/state";
import { day, hour, isoTime } from "@/simulator/world/time";
import { Cast, type Story } from "./cast";
import { slowIntrusion, stolenAccount, webShell } from "./intrusions";
import { noise } from "./noise";
import { coinMiner, passwordStealer, phishing, poisonedUpdate, worm } from "./outbreaks";

interface Labelled {
  account: string;
  id: string;
  timestamp: string;
  story: string | null;
}

/** Adds eight attacks among 30 days of noise. Only the result tells which incident is of which. */
export function addAttacks(state: State, tenant: Tenant, hold: boolean): Labelled[] {
  const { random } = state;
  // From midnight UTC, so that a seed puts each incident on the same day at whatever hour it runs.
  const now = Math.floor(Date.now() / day) * day;
  const cast = new Cast(random, tenant.fleet);
  const daysAgo = (least: number, most: number): number =>
    now - random.integer(least * day, most * day);
  const together = daysAgo(1, 3);
  const stories: [string, Story, number][] = [
    ["worm", worm, daysAgo(1, 20)],
    ["phishing", phishing, daysAgo(4, 20)],
    ["stolenAccount", stolenAccount, daysAgo(2, 20)],
    ["webShell", webShell, daysAgo(2, 20)],
    ["coinMiner", coinMiner, together],
    ["passwordStealer", passwordStealer, together + random.integer(0, hour / 4)],
    ["poisonedUpdate", poisonedUpdate, daysAgo(6, 20)],
    ["slowIntrusion", slowIntrusion, daysAgo(10, 20)],
  ];
  const sightings = [
    ...stories.flatMap(([story, tell, start]) =>
      tell(cast, start).map((sighting) => ({ story, sighting })),
    ),
    ...noise(state, tenant, cast, now).map((sighting) => ({ story: null, sighting })),
  ].sort((one, other) => one.sighting.at - other.sighting.at);

  return sightings.map(({ story, sighting }) => {
    const detection = composeIncident(state, tenant, sighting);
    const { id } = detection.incident;
    if (hold) tenant.held.set(id, detection);
    else storeDetection(state, tenant, detection);
    return { account: tenant.account.accountId, id, timestamp: isoTime(sighting.at), story };
  });
}

/** A `late` incident keeps its time, and counts as changed now, so that a poll finds it. */
export function releaseIncidents(state: State, tenant: Tenant, ids: string[], late: boolean): void {
  const detections = [...new Set(ids)].map((id) => {
    const detection = tenant.held.get(id);
    if (!detection) throw new Refusal(404, `No held incident has the id ${id}.`);
    return detection;
  });
  for (const detection of detections) {
    const { incident } = detection;
    if (late) {
      incident.updatedAt = Date.now();
      incident.members.lastUpdateTime = isoTime(incident.updatedAt);
    }
    tenant.held.delete(incident.id);
    storeDetection(state, tenant, detection);
  }
}
