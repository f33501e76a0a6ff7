import type { CaseIncident } from "./case";

type Member = Pick<CaseIncident, "id" | "devices" | "because">;

/**
 * The keys of the devices that can be reached from the worst incident, or from one that a person
 * added, without believing any text. Two incidents on one device do not vouch for each other.
 */
export function firmlyTiedDevices(incidents: readonly Member[], worstId: string): Set<string> {
  const neighbours = new Map<string, string[]>();
  function tie(from: string, to: string): void {
    const known = neighbours.get(from);
    if (known) known.push(to);
    else neighbours.set(from, [to]);
  }
  const reached = new Set([`incident ${worstId}`]);
  for (const { id, devices, because } of incidents) {
    const own = `incident ${id}`;
    const others = devices.map((key) => `device ${key}`);
    for (const { kind, value, incident, device, byText } of because) {
      if (byText) continue;
      if (kind === "person") reached.add(own);
      else others.push(incident === undefined ? `${kind} ${value}` : `incident ${incident}`);
      if (device !== undefined) others.push(`device ${device}`);
    }
    for (const other of others) {
      tie(own, other);
      tie(other, own);
    }
  }
  // A set's iterator also visits what is added on the way.
  for (const node of reached) for (const next of neighbours.get(node) ?? []) reached.add(next);
  const prefix = "device ";
  return new Set(
    [...reached].flatMap((node) => (node.startsWith(prefix) ? node.slice(prefix.length) : [])),
  );
}
