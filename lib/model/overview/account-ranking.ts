import { z } from "zod";
import { openCasesQuery } from "@/lib/model/lists/counted-queries";
import { deviceQueries } from "@/lib/model/devices/device-list";
import { openIncidentsQuery } from "@/lib/model/incidents/incident-list";
import { freshness } from "@/lib/model/lists/list";
import { concerns } from "./overview";

/** In the order in which they rank an account. */
export const accountMeasure = z.enum([
  "critical",
  "openCases",
  "criticalAndHigh",
  "pastTarget",
  "isolated",
  "unprotected",
  "exploitedFlaws",
  "unmanaged",
]);
export type AccountMeasure = z.infer<typeof accountMeasure>;

export const accountMeasures: Record<AccountMeasure, { label: string; path: string; q: string }> = {
  critical: { ...concerns.criticalIncidents, label: "Critical" },
  openCases: { label: "Open cases", path: "/cases", q: openCasesQuery },
  criticalAndHigh: {
    label: "Critical and high",
    path: "/incidents",
    q: `${openIncidentsQuery} severity:critical,high`,
  },
  pastTarget: { label: "Past target", path: "/incidents", q: `${openIncidentsQuery} due:overdue` },
  isolated: { label: "Isolated", path: "/devices/isolated", q: deviceQueries.isolated },
  unprotected: { ...concerns.unprotectedDevices, label: "Unprotected" },
  exploitedFlaws: { label: "Exploited flaws", path: "/patches/by-cve", q: "exploited:true" },
  unmanaged: { ...concerns.unmanagedDevices, label: "Unmanaged" },
};

export const accountFigures = z.record(accountMeasure, z.number().nullable());

export const accountRanking = z.object({
  items: z
    .array(z.object({ account: z.string(), figures: accountFigures }))
    .describe("The one with most that is open comes first"),
  measures: z.record(accountMeasure, freshness).describe("Why a figure is null, or may be low"),
});
export type AccountRanking = z.infer<typeof accountRanking>;
