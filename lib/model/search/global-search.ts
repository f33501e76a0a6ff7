import { literal } from "./literal";
import { pastedItems, type Kind, type SearchInput } from "./recognise";
import { quote } from "./tokens";

export type AreaName =
  | "cases"
  | "incidents"
  | "devices"
  | "unmanaged"
  | "events"
  | "cves"
  | "patches"
  | "unpatched"
  | "software"
  | "operations"
  | "blocked"
  | "tasks"
  | "grants"
  | "audit";

/** One list, and the search to make in it. */
export interface ListSearch {
  area: AreaName;
  q: string;
}

/** Fewer letters match nearly everything, and no index helps with them. */
export const MIN_SEARCH_LENGTH = 3;

type Plan = Partial<Record<AreaName, string>>;

function addressPlan(address: string): Plan {
  const term = `address:${address}`;
  return {
    devices: term,
    unmanaged: term,
    blocked: term,
    incidents: term,
    events: term,
    // As a word, it is also found in a reason.
    operations: address,
    audit: term,
  };
}

/** For each kind, the lists that can hold it, likeliest first. */
const plans: Record<Kind, (value: string) => Plan> = {
  id: (id) => ({
    incidents: `id:${id}`,
    devices: `id:${id}`,
    unmanaged: `id:${id}`,
    events: `id:${id} OR event:${id}`,
    operations: `id:${id}`,
    tasks: `id:${id}`,
    grants: `id:${id}`,
    audit: `id:${id} OR target:${id}`,
  }),
  // As a word, it is also found inside an incident's command line, or as an id of that shape.
  hash: (hash) => ({ incidents: hash, events: `hash:${hash}`, operations: hash }),
  address: addressPlan,
  network: addressPlan,
  mac: (digits) => {
    const mac = digits.replace(/..(?!$)/g, "$&:");
    return { devices: digits, unmanaged: digits, incidents: mac, events: mac };
  },
  cve: (cve) => {
    const isComplete = /^CVE-\d{4}-\d{4,}$/.test(cve);
    const term = `cve:${cve}${isComplete ? "" : "*"}`;
    return {
      cves: term,
      patches: term,
      ...(isComplete && { unpatched: term, incidents: cve, events: cve }),
    };
  },
  // One person is `CORP\ana` on a device and `ana@corp.example` in an incident.
  user: (user) => {
    const name = `user:${quote(user.replace(/^.*\\|@.*/gs, ""))}`;
    const orWhole = `${name} OR ${literal(user)}`;
    return {
      incidents: orWhole,
      devices: name,
      events: name,
      grants: orWhole,
      operations: literal(user),
      audit: literal(user),
    };
  },
  // Patches and software are searched through their catalogues, never row by row.
  text: (q) => ({
    devices: q,
    incidents: q,
    cases: q,
    unmanaged: q,
    events: q,
    patches: q,
    software: q,
    operations: q,
    blocked: q,
    tasks: q,
    grants: q,
    audit: q,
  }),
};

/** "case 214", "#214" or "214". Fewer bare digits are more likely the start of an address. */
export function caseSearchFor(typed: string): ListSearch | undefined {
  const [, named, bare] = /^(?:(?:case[\s:#]*|#)(\d+)|(\d{3,}))$/i.exec(typed) ?? [];
  if (named !== undefined) return { area: "cases", q: `id:${named}` };
  // It may also be a ticket's number.
  return bare === undefined ? undefined : { area: "cases", q: `id:${bare} OR ${bare}` };
}

function isArea(name: string, plan: Plan): name is AreaName {
  return name in plan;
}

/** The searches to run, and their lists, in order of priority. */
export function searchesFor({ kind, value }: SearchInput): ListSearch[] {
  if (kind === "text" && value.length < MIN_SEARCH_LENGTH) return [];
  const items = kind === "text" ? pastedItems(value) : [];
  const searches = new Map<AreaName, string[]>();
  for (const item of items.length > 0 ? items : [{ kind, value }]) {
    const plan = plans[item.kind](item.value);
    for (const [area, q] of Object.entries(plan))
      if (isArea(area, plan)) searches.set(area, [...(searches.get(area) ?? []), q]);
  }
  return Array.from(searches, ([area, ofItems]) => ({ area, q: ofItems.join(" OR ") }));
}
