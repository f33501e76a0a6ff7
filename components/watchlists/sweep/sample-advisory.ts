import { getIncident, listIncidents } from "@/lib/api/incidents";
import { call } from "@/lib/client/call";
import { problem } from "@/lib/model/problem";
import { indicatorOf } from "@/lib/model/search/indicators";

/** The indicators of some kinds in the newest incident that matches, defanged. */
async function valuesIn(q: string, kinds: string[]): Promise<string[]> {
  const [found] = (await call(listIncidents, { query: { q, sort: "-timestamp", limit: 1 } })).items;
  if (!found) return [];
  const { threatDetails, entities } = await call(getIncident, {
    params: { account: found.account, id: found.id },
    query: { live: false },
  });
  const values = [...threatDetails, ...entities.flatMap((entity) => entity.threatDetails)]
    .filter(({ value }) => kinds.includes(indicatorOf(value)?.kind ?? ""))
    // A connection has the victim's address too, which the summary does not name.
    .filter(({ kind, value }) => kind !== "address" || found.summary.includes(value))
    .map(({ value }) => value.replace(/^http/, "hxxp").replace(/\.(?=\d+$|example\b)/, "[.]"));
  return [...new Set(values)];
}

/** An invented advisory about the demo's ransomware, with the values that its incidents hold now. */
export async function sampleAdvisory(): Promise<string> {
  const [payloads, downloads, beacons] = await Promise.all([
    valuesIn('"mass file encryption" host:FIN-LT-014', ["hash"]),
    valuesIn('"Obfuscated PowerShell" host:FIN-WS-031', ["url"]),
    valuesIn("Beacon FIN-LT-014", ["address", "url"]),
  ]);
  if (payloads.length === 0)
    throw problem(404, "The demo’s ransomware is not among your incidents, or not yet.");
  return [
    "Ransomware spreads through false invoices (a sample advisory)",
    "A mail carries invoice.zip. The document in it downloads the payload from:",
    [...downloads, "hxxps://billing-archive[.]example/inv_0413.exe"].join("\n"),
    "Hashes of the payload:",
    [...payloads, "5f2b7c19e04a4d6f8b31c7a9d2e6f048"].join("\n"),
    "Once it runs, it calls home every minute. Seen in that traffic:",
    [...beacons, "relay.cdn-telemetry[.]example"].join("\n"),
  ].join("\n\n");
}
