// The context of an incident, gathered from all three services.
import { z } from "zod";
import { device } from "@/lib/model/devices/device";
import { issuesBesidesOverall } from "@/lib/model/devices/device-health";
import { securityEvent } from "@/lib/model/events/event";
import { incident } from "@/lib/model/incidents/incident";
import { freshness, isoTime } from "@/lib/model/lists/list";
import { missingPatch } from "@/lib/model/patches/patch";
import { wordsFor } from "@/lib/model/risk/risk-factors";
import { counted } from "@/lib/model/text/words";
import { HOUR } from "@/lib/model/time/time";

/** Events count as "around" an incident from this long before it to this long after. */
export const CONTEXT_WINDOW = HOUR;

const tally = freshness.extend({
  total: z.number().describe("Zero means none only if `incomplete` is empty"),
  search: z
    .object({ q: z.string(), account: z.string().optional() })
    .nullable()
    .describe("The search whose total this is, or null if none could be made"),
});
export type Tally = z.infer<typeof tally>;

/** The first few records that a search of a list finds. */
export type Matches<Item> = Tally & { items: Item[] };

const incidents = tally.extend({ items: z.array(incident) });
const events = tally.extend({ items: z.array(securityEvent) });

const deviceContext = z.object({
  device,
  match: z.enum(["id", "name"]),
  state: freshness.describe("Of its isolation and protection"),
  risk: freshness.describe("Of its risk level and factors"),
  criticalPatches: tally.extend({ items: z.array(missingPatch) }),
  exploitedPatches: tally.describe("Missing patches that fix a flaw on CISA's list"),
  ransomwarePatches: tally.describe("Those of them whose flaw ransomware uses"),
  events: events.describe("On the device, within an hour of the incident"),
});
export type DeviceContext = z.infer<typeof deviceContext>;

const forgotToken = z.object({
  until: isoTime.describe("In the past if the access has ended since the incident"),
  inForce: z.boolean(),
  certain: z.boolean().describe("False if the vendor never answered the grant"),
  ledger: z
    .object({ q: z.string(), by: z.string() })
    .nullable()
    .describe("Null for a person who may not read the ledger"),
});
export type ForgotToken = z.infer<typeof forgotToken>;

const userContext = z.object({
  name: z.string(),
  otherIncidents: incidents,
  forgotToken: forgotToken.nullable().describe("Only what was granted through Parapet is known"),
});
export type UserContext = z.infer<typeof userContext>;

const indicatorContext = z.object({
  kind: z.enum(["hash", "address"]),
  value: z.string(),
  twins: z.array(z.string()).describe("The incident's other kinds of hash that find nothing more"),
  incidents: incidents.describe("The total counts this incident too; the items leave it out"),
  devices: tally
    .extend({ items: z.array(device) })
    .describe("The total counts the incident's own devices too; the items leave them out"),
  events: tally,
});
export type IndicatorContext = z.infer<typeof indicatorContext>;

export const incidentContext = z
  .object({
    devices: z.array(deviceContext),
    unmatchedEndpoints: freshness
      .extend({ names: z.array(z.string()) })
      .describe("The incident's endpoints for which the inventory has no one device"),
    namedEvents: freshness.extend({
      items: z.array(securityEvent).describe("The mirrored events that the incident's ids match"),
      unmatched: z.array(z.string()),
    }),
    users: z.array(userContext),
    indicators: z.array(indicatorContext),
    indicatorsInAccount: z
      .array(indicatorContext)
      .describe("The same within the incident's own account, for whatever its customer may read"),
    omitted: z
      .array(z.string())
      .describe("What the incident has too many of to look up, such as `3 hashes`"),
  })
  .meta({ id: "IncidentContext" });
export type IncidentContext = z.infer<typeof incidentContext>;

/** What a tally counts, and the page that lists it. */
export interface CountedList {
  page: string;
  one: string;
  many: string;
  /** Shown instead of a zero that may be wrong. */
  unknown: string;
}

const onIncidents = { page: "/incidents", unknown: "Incidents not known" };

export const countedLists = {
  incidents: { ...onIncidents, one: "incident", many: "incidents" },
  otherIncidents: { ...onIncidents, one: "other incident", many: "other incidents" },
  events: { page: "/events", one: "event", many: "events", unknown: "Events not known" },
  devices: { page: "/devices", one: "device", many: "devices", unknown: "Devices not known" },
  criticalPatches: {
    page: "/patches/all",
    one: "critical patch missing",
    many: "critical patches missing",
    unknown: "Missing patches not known",
  },
  exploitedPatches: {
    page: "/patches/all",
    one: "patch missing for an exploited flaw",
    many: "patches missing for exploited flaws",
    unknown: "Exploited flaws not known",
  },
  ransomwarePatches: {
    page: "/patches/all",
    one: "patch missing for a flaw that ransomware uses",
    many: "patches missing for flaws that ransomware uses",
    unknown: "Use by ransomware not known",
  },
} satisfies Record<string, CountedList>;

/** "3 events", "At least 3 events", "No events". A zero that may be wrong is never called none. */
export function tallyWords({ total, incomplete }: Tally, list: CountedList): string {
  const count = counted(total, list.one, list.many);
  if (incomplete.length > 0) return total === 0 ? list.unknown : `At least ${count}`;
  return total === 0 ? `No ${list.many}` : count;
}

/** To be followed by the time at which the access ends. */
export function forgotTokenWords({ inForce, certain }: ForgotToken): string {
  if (inForce) return certain ? "Forgot-token until" : "Possibly forgot-token until";
  return certain ? "Had forgot-token until" : "May have had forgot-token until";
}

/** What is wrong besides its overall state. */
export function protectionIssues({ device }: DeviceContext): string {
  return issuesBesidesOverall(device).join("; ");
}

export function factorsInWords({ device, risk }: DeviceContext): string {
  const labels = device.riskFactors.map(({ factor }) => wordsFor(factor).label);
  if (labels.length > 0) return labels.join("; ");
  const isClear = device.risk === "none" && risk.incomplete.length === 0;
  return isClear ? "" : "Factors not known";
}

export function unmatchedEventsInWords(ids: readonly string[]): string {
  return `${counted(ids.length, "event id matches", "event ids match")} no event that Parapet holds.`;
}

export function omittedInWords(omitted: readonly string[]): string {
  return `Too many to look up. Left out: ${omitted.join(", ")}.`;
}

export function hasNothingToLookUp(context: IncidentContext): boolean {
  const { devices, unmatchedEndpoints, namedEvents, users, indicators } = context;
  const { items, unmatched } = namedEvents;
  const parts = [devices, unmatchedEndpoints.names, items, unmatched, users, indicators];
  return parts.every(({ length }) => length === 0);
}

export const contextNotes = {
  nothing: "The incident names no device, user, hash, address or event to look up.",
  noGrant: "No access in Parapet’s ledger",
  ledgerOnly: "A grant made elsewhere is not known.",
  likelyDevice: "A likely match: only its name is the same.",
  noDevice: "No single device in the inventory has this id or name, so its state is not known.",
} as const;
