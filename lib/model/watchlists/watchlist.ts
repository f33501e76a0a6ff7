import { z } from "zod";
import { severity } from "@/lib/model/incidents/incident";
import { defineList, isoTime, missingData } from "@/lib/model/lists/list";
import { accountScope } from "@/lib/model/people/people";
import { DAY } from "@/lib/model/time/time";
import { indicator, indicatorLabels, indicatorType } from "./indicator";

export const WATCHLIST_LASTS = 90 * DAY;

export const watchlist = z
  .object({
    id: z.string(),
    account: z.string().nullable().describe("Null if it spans several"),
    name: z.string(),
    accounts: accountScope,
    owner: z.string().describe("Who last saved it"),
    revision: z.number(),
    indicatorCount: z.number(),
    createdAt: isoTime,
    expiresAt: isoTime,
    ended: z.boolean(),
    newHits: z.number().describe("Incidents and events that have matched as they arrived"),
    lastHitAt: isoTime.nullable().describe("When the latest of those did"),
  })
  .meta({ id: "Watchlist" });
export type Watchlist = z.infer<typeof watchlist>;

export const watchlistList = defineList({
  name: "watchlists",
  noun: { one: "watchlist", many: "watchlists" },
  fields: {
    state: { label: "State", kind: "choice", choices: { watching: "Watching", ended: "Ended" } },
    owner: { label: "Owner", kind: "text", facet: true },
    id: { label: "Watchlist id", kind: "text" },
  },
  sorts: ["name", "createdAt", "expiresAt", "indicatorCount", "owner"],
  defaultSort: "-createdAt",
});

export const subjectType = z.enum(["incident", "event", "device"]);
export type SubjectType = z.infer<typeof subjectType>;
export const sourceLabels: Record<SubjectType, string> = {
  incident: "Incident",
  event: "Event",
  device: "Missing patch",
};

export const indicatorHit = z
  .object({
    account: z.string(),
    id: z.string().describe("Of this row"),
    indicator: z.string(),
    indicatorType,
    subject: z
      .object({ type: subjectType, id: z.string() })
      .describe("A device lacks a patch for a CVE"),
    timestamp: isoTime.nullable().describe("When it was detected, or when the patch was released"),
    title: z.string(),
    host: z.string().nullable(),
    severity: severity.nullable().describe("Of an incident"),
  })
  .meta({ id: "IndicatorHit" });
export type IndicatorHit = z.infer<typeof indicatorHit>;

export const indicatorHitList = defineList({
  name: "indicator-hits",
  mirror: watchlistList.name,
  noun: { one: "hit", many: "hits" },
  fields: {
    source: { label: "Found in", kind: "choice", choices: sourceLabels },
    type: { label: "Type", kind: "choice", choices: indicatorLabels },
    indicator: { label: "Indicator", kind: "text", facet: true },
    host: { label: "Host", kind: "text", facet: true },
    id: { label: "Row id", kind: "text" },
    after: { label: "At or after", kind: "time", bound: "after" },
    before: { label: "Before", kind: "time", bound: "before" },
  },
  sorts: ["timestamp", "indicator", "host"],
  defaultSort: "-timestamp",
});

const tally = z.object({
  incidents: z.number(),
  events: z.number(),
  patches: z.number().describe("CVEs that are open, counted once for each device"),
  lastAt: isoTime.nullable().describe("Of the latest incident or event"),
});

const source = z.object({
  since: isoTime.nullable().describe("How far back it reaches. Null if it has not been read"),
  asOf: isoTime.nullable(),
  incomplete: z.array(missingData),
});

/** Parapet holds detections and not all activity, so no hit means "not in detections since", never "not affected". */
export const hitSummary = z
  .object({
    searched: z.number().describe("Distinct indicators"),
    indicators: z
      .array(indicator.extend(tally.shape))
      .describe("Those with a hit, most hits first; at most 1,000"),
    indicatorsHit: z.number(),
    accounts: z
      .array(
        tally.extend({
          account: z.string(),
          devices: z.number(),
          sources: z.record(subjectType, source),
        }),
      )
      .describe("Every account that was searched, with hits or without"),
    devices: z
      .array(
        tally.extend({
          account: z.string(),
          id: z.string().nullable().describe("Null if the inventory lacks it"),
          hostName: z.string(),
        }),
      )
      .describe("Those with detections first; at most 10,000"),
    devicesHit: z.number(),
    openIncidents: z
      .array(z.object({ account: z.string(), id: z.string(), case: z.string().nullable() }))
      .describe("The newest 1,000, to make a case of"),
  })
  .meta({ id: "HitSummary" });
export type HitSummary = z.infer<typeof hitSummary>;
