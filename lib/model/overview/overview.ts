import { z } from "zod";
import { deviceQueries } from "@/lib/model/devices/device-list";
import { visibleUnmanagedQuery } from "@/lib/model/devices/unmanaged-device";
import { eventType } from "@/lib/model/events/event";
import { openIncidentsQuery } from "@/lib/model/incidents/incident-list";
import { freshness, isoTime } from "@/lib/model/lists/list";
import { histogram } from "@/lib/model/lists/list-summaries";
import { waitingOperationsQuery } from "@/lib/model/lists/counted-queries";

/** Most urgent first. */
export const concern = z.enum([
  "criticalIncidents",
  "approvals",
  "overdueIsolations",
  "unprotectedDevices",
  "unmanagedDevices",
]);
export type Concern = z.infer<typeof concern>;

/** The server counts with each search, and the page links to it, so the two cannot differ. */
export const concerns: Record<Concern, { label: string; path: string; q: string }> = {
  criticalIncidents: {
    label: "Critical open incidents",
    path: "/incidents",
    q: `${openIncidentsQuery} severity:critical`,
  },
  approvals: { label: "Waiting for approval", path: "/operations", q: waitingOperationsQuery },
  overdueIsolations: {
    label: "Overdue isolations",
    path: "/devices/isolated",
    q: deviceQueries.overdueIsolations,
  },
  unprotectedDevices: {
    label: "Unprotected devices",
    path: "/devices/protection",
    q: deviceQueries.unprotected,
  },
  unmanagedDevices: {
    label: "Unmanaged devices",
    path: "/devices/unmanaged",
    q: visibleUnmanagedQuery,
  },
};

export const LICENCE_WARNING_DAYS = 30;

/** Null if it could not be read, or if it is a zero that may be wrong. */
const figure = z.number().nullable();

export const detectionMeasure = z.enum(["count", "ran", "reachedData"]);
export type DetectionMeasure = z.infer<typeof detectionMeasure>;

/** One type of detection, as the upstream counts it. */
export const counter = z.object({
  type: eventType,
  count: figure,
  ran: figure,
  reachedData: figure,
  madeConnections: figure,
  devices: figure,
});
export type Counter = z.infer<typeof counter>;

export const detection = counter
  .extend({
    listed: z.record(detectionMeasure, z.number()).describe("What the event list holds of each"),
  })
  .meta({ id: "Detection" });
export type Detection = z.infer<typeof detection>;

export const measureTerms: Record<DetectionMeasure, string> = {
  count: "",
  ran: " ran:true",
  reachedData: " data:true",
};

/** The event search behind a figure. */
export function detectionQuery(type: string, measure: DetectionMeasure, since: string): string {
  return `type:${type}${measureTerms[measure]} after:${since}`;
}

const period = { since: isoTime.describe("The start of the period, as `after:` takes it") };
const difference = z
  .string()
  .nullable()
  .describe("Why `listed` differs from the counts, if it does");

export const eventCounts = freshness.extend({ ...period, items: z.array(detection), difference });
export type EventCounts = z.infer<typeof eventCounts>;

export const attention = z.record(concern, figure);

export const overview = freshness
  .extend({
    ...period,
    attention,
    accounts: z
      .array(z.object({ account: z.string(), attention }))
      .describe("The one that most needs attention comes first"),
    endingLicences: z
      .array(
        z.object({
          account: z.string(),
          product: z.string(),
          amount: z.number().nullable(),
          expires: isoTime,
        }),
      )
      .nullable(),
    incidents: histogram.shape.buckets.nullable().describe("By severity"),
    detections: z.array(detection),
    difference,
    affectedDevices: z
      .array(
        z.object({
          account: z.string(),
          id: z.string(),
          hostName: z.string(),
          risk: z.string(),
          incidents: figure.describe("In the period, as `device:ID` lists them"),
          events: figure,
        }),
      )
      .nullable(),
    cards: z.record(
      z.enum([...concern.options, "endingLicences", "incidents", "detections", "affectedDevices"]),
      freshness,
    ),
  })
  .meta({ id: "Overview" });
export type Overview = z.infer<typeof overview>;

/** The names of the two dashboards in `/revisions`, and for `POST /sync?list=`. */
export const dashboards = { overview: "overview", risk: "risk" } as const;
