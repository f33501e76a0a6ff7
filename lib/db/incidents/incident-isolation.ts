// Whether the devices of the incidents on a page are isolated.
import { deviceIdsByName } from "@/lib/db/devices/device-names";
import { inBatches, keyOf } from "@/lib/db/engine/columns";
import type { Db } from "@/lib/db/engine/database";
import { isCutOff } from "@/lib/model/devices/device";
import type { Incident, IncidentIsolation, ListedIncident } from "@/lib/model/incidents/incident";

/** The isolation of each of these devices, by its key. */
async function statesOf(db: Db, account: string, keys: string[]): Promise<Map<string, string>> {
  const states = new Map<string, string>();
  for (const batch of inBatches([...new Set(keys)])) {
    const rows = await db
      .selectFrom("devices")
      .select(["idKey", "isolation"])
      .where("account", "=", account)
      .where("idKey", "in", batch)
      .execute();
    for (const { idKey, isolation } of rows) states.set(idKey, isolation);
  }
  return states;
}

const cutsOff = (isolation: string): boolean => isCutOff({ isolation });

/** Null stands for an endpoint that is no known device, and so is not known to be isolated. */
function summarize(states: (string | null)[]): IncidentIsolation {
  const cutOff = states.filter((state) => state !== null && cutsOff(state));
  if (cutOff.length === 0) return "none";
  if (cutOff.length < states.length) return "partly";
  return cutOff.includes("isolating") ? "isolating" : "isolated";
}

async function isolationsIn(
  db: Db,
  account: string,
  incidents: Incident[],
): Promise<Map<string, IncidentIsolation>> {
  const endpoints = new Map(incidents.map(({ id }): [string, string[]] => [id, []]));
  for (const batch of inBatches([...endpoints.keys()])) {
    const terms = await db
      .selectFrom("incidentTerms")
      .select(["id", "field", "value"])
      .where("account", "=", account)
      .where("id", "in", batch)
      .execute();
    for (const { id, field, value } of terms)
      if (field === "device") endpoints.get(id)?.push(value);
  }
  const byId = await statesOf(db, account, [...endpoints.values()].flat());
  // Ids take precedence, so names are tried only where no id is known.
  const unmatched = incidents.filter(({ id }) => {
    const keys = endpoints.get(id) ?? [];
    return keys.length > 0 && !keys.some((key) => byId.has(key));
  });
  const names = unmatched.flatMap(({ hosts }) => hosts);
  const idsByName = await deviceIdsByName(db, account, names);
  const likely = await statesOf(db, account, Array.from(idsByName.values(), keyOf));
  const isCutOffByName = (host: string): boolean =>
    cutsOff(likely.get(keyOf(idsByName.get(host))) ?? "unknown");

  const isolations = new Map<string, IncidentIsolation>();
  for (const [id, keys] of endpoints)
    isolations.set(id, summarize(keys.map((key) => byId.get(key) ?? null)));
  for (const { id, hosts } of unmatched)
    if (hosts.length > 0 && hosts.every(isCutOffByName)) isolations.set(id, "likely");
  return isolations;
}

export async function withIsolation(db: Db, incidents: Incident[]): Promise<ListedIncident[]> {
  const byAccount = new Map<string, Map<string, IncidentIsolation>>();
  for (const account of new Set(incidents.map((incident) => incident.account))) {
    const own = incidents.filter((incident) => incident.account === account);
    byAccount.set(account, await isolationsIn(db, account, own));
  }
  return incidents.map((incident) => ({
    ...incident,
    isolation: byAccount.get(incident.account)?.get(incident.id) ?? "none",
  }));
}
