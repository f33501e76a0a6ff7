import { z } from "zod";
import { openIncidentsQuery } from "@/lib/model/incidents/incident-list";
import { freshness, isoTime } from "@/lib/model/lists/list";
import { histogram } from "@/lib/model/lists/list-summaries";
import { BY_RULE } from "@/lib/model/rules/rule-ref";

export const happening = z.enum([
  "newIncidents",
  "closedByRules",
  "closedByPeople",
  "stillOpen",
  "missedTarget",
  "closedAtVendor",
  "responsesByRules",
  "responsesByPeople",
]);
export type Happening = z.infer<typeof happening>;

interface Counted {
  label: string;
  path: "/incidents" | "/operations";
  q: (since: string) => string;
}

const incidents = (label: string, q: Counted["q"]): Counted => ({ label, path: "/incidents", q });
const responses = (label: string, by: string): Counted => ({
  label,
  path: "/operations",
  q: (since) => `-kind:setStatus,assign by:${by} after:${since}`,
});

/** The server counts with each search, and the page links to it, so the two cannot differ. */
export const happenings: Record<Happening, Counted> = {
  newIncidents: incidents("New incidents", (since) => `after:${since}`),
  closedByRules: incidents(
    "Closed by rules",
    (since) => `closedBy:${BY_RULE} closedAfter:${since}`,
  ),
  closedByPeople: incidents("Closed by people", (since) => `closedBy:*@* closedAfter:${since}`),
  stillOpen: incidents("New and still open", (since) => `${openIncidentsQuery} after:${since}`),
  missedTarget: incidents("Missed a target", (since) => `missedAfter:${since}`),
  closedAtVendor: incidents(
    "Closed at the vendor",
    (since) => `closedBy:vendor,none closedAfter:${since}`,
  ),
  responsesByRules: responses("Responses requested by rules", BY_RULE),
  responsesByPeople: responses("Responses requested by people", "*@*"),
};

export const happenedSince = freshness.extend({
  since: isoTime,
  figures: z.record(happening, z.number().nullable()),
  incidents: histogram.shape.buckets.describe("The new ones, by severity"),
});
export type HappenedSince = z.infer<typeof happenedSince>;
