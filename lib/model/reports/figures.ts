// All that a customer's report says. It is stored when the report is made, and its PDF is made from it alone.
import { z } from "zod";
import { disposition, severity } from "@/lib/model/incidents/incident";
import { isoTime } from "@/lib/model/lists/list";
import { responseTimes } from "./response-times";

const count = z.number();
/** Null means that it was not read, and never none. */
const known = count.nullable();
const day = z.string().describe("As 2026-11-30, in the account's time zone");
const bySeverity = z.record(severity, count);

/** An account's state on one day. */
export const snapshot = z.object({
  day,
  devices: known,
  protected: known,
  encryptable: known.describe("Devices that report whether they are encrypted"),
  encrypted: known,
  risk: z
    .object({ critical: count, high: count, medium: count, none: count })
    .nullable()
    .describe("Devices by level"),
  patches: z
    .object({ devices: count, critical: count, medianAgeDays: known, olderThan30Days: count })
    .nullable()
    .describe("`devices` lack any; the rest counts missing patches"),
  licences: z.object({ used: count, total: count }).nullable(),
});
export type Snapshot = z.infer<typeof snapshot>;

const handled = z.object({
  severity,
  detectedAt: isoTime,
  closedAt: isoTime.nullable(),
  isOpen: z.boolean().describe("When the report was made"),
  disposition: disposition.nullable(),
});

export const reportFigures = z
  .object({
    accountName: z.string(),
    timeZone: z.string(),
    month: z.string().nullable().describe("As 2026-11, if the period is a month"),
    from: isoTime,
    to: isoTime.describe("Exclusive"),
    madeAt: isoTime,
    detections: known.describe("The endpoint service's events"),
    incidents: z.object({
      total: count,
      bySeverity,
      byDay: z.array(z.object({ day, bySeverity })).describe("Every day of the period"),
      closedByPeople: count,
      closedByRules: count,
      open: count,
      truePositives: count,
    }),
    actions: z
      .object({ devicesIsolated: count, devicesScanned: count, addressesBlocked: count })
      .describe("Through Parapet"),
    caseCount: count,
    cases: z
      .array(
        handled.extend({
          number: count,
          title: z.string(),
          paragraph: z.string().describe("What happened, what was done and what is left"),
        }),
      )
      .describe("Worst first; at most 200"),
    severeCount: count.describe("High and critical incidents that are in no case"),
    severe: z
      .array(handled.extend({ summary: z.string(), hosts: z.array(z.string()) }))
      .describe("Those, worst first; at most 500"),
    responseTimes: z.array(
      responseTimes.extend({
        key: severity,
        target: z.object({ acknowledgeMinutes: known, closeMinutes: known }),
      }),
    ),
    hasBusinessHours: z.boolean(),
    posture: z.object({
      end: snapshot.nullable().describe("The period's last"),
      before: snapshot.nullable().describe("The last of the month before, or of as long a period"),
      days: z.array(snapshot),
    }),
    nextSteps: z
      .array(z.object({ title: z.string(), why: z.string(), devices: count }))
      .nullable()
      .describe("The three things to do next, when the report was made"),
    exploited: z
      .object({
        listDate: isoTime,
        total: count,
        items: z.array(
          z.object({
            cve: z.string(),
            product: z.string().nullable(),
            devices: count,
            ransomware: z.boolean(),
            accepted: z.boolean(),
          }),
        ),
      })
      .nullable()
      .describe("When the report was made. Null if that is not known"),
    acceptedRisks: z
      .array(
        z.object({
          title: z.string(),
          reason: z.string().describe("Empty if it was ended early"),
          since: isoTime,
          until: isoTime,
        }),
      )
      .describe("Those that held in the period, or when the report was made"),
    licences: z
      .array(
        z.object({ product: z.string(), used: known, total: known, expires: isoTime.nullable() }),
      )
      .nullable(),
    notRead: z
      .array(z.string())
      .describe("Which days or services were not read, as sentences for the customer"),
  })
  .meta({ id: "ReportFigures" });
export type ReportFigures = z.infer<typeof reportFigures>;

/** The incidents that have no clock, such as those from before monitoring began. */
export function untimedIn({ incidents, responseTimes }: ReportFigures): number {
  return responseTimes.reduce((rest, { count }) => rest - count, incidents.total);
}
