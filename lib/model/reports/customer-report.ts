// A customer's report as a record: how far it has been made, and what became of its mail.
import { z } from "zod";
import { defineList, isoTime, recordKey } from "@/lib/model/lists/list";
import { formatClock, formatDate } from "@/lib/model/time/time-format";
import { reportFigures } from "./figures";
import { addDays, dayOf } from "./period";

const reportState = z.enum(["making", "ready", "failed"]);
export type ReportState = z.infer<typeof reportState>;

const delivery = z
  .enum(["unsent", "queued", "sending", "sent", "refused", "unknown"])
  .describe("`refused`: for some or all. `unknown`: it may have arrived, and is not tried again");
export type Delivery = z.infer<typeof delivery>;

export const reportMail = z.object({
  by: z.string().describe("Who sent it"),
  to: z.array(z.string()).describe("Whom it was last addressed to"),
  accepted: z.array(z.string()).describe("All for whom the mail server has ever accepted it"),
  refused: z.array(z.string()),
  mayHaveArrived: z.boolean().describe("The outcome of an attempt, at any time, was unknown"),
  detail: z.string().nullable().describe("What came of the last attempt"),
});
export type ReportMail = z.infer<typeof reportMail>;

export const customerReport = recordKey
  .extend({
    month: z.string().nullable().describe("As 2026-11, if the period is a month"),
    from: isoTime,
    to: isoTime.describe("Exclusive"),
    timeZone: z.string(),
    state: reportState,
    failure: z.string().nullable().describe("Why it could not be made"),
    requestedBy: z.string(),
    requestedAt: isoTime,
    madeAt: isoTime.nullable(),
    incidentCount: z.number().nullable(),
    caseCount: z.number().nullable(),
    missingCharacters: z.array(z.string()).describe("Those that no font has, as U+4E2D"),
    delivery,
    mail: reportMail.nullable(),
    sentAt: isoTime.nullable(),
  })
  .meta({ id: "Report" });
export type CustomerReport = z.infer<typeof customerReport>;

export const sendReview = z
  .object({
    recipients: z.array(z.string()).describe("Who would get it now"),
    refusal: z.string().nullable().describe("Why it cannot be sent now"),
    warnings: z.array(z.string()),
    isRepeat: z.boolean().describe("The customer has a report for this period, or may have"),
  })
  .meta({ id: "SendReview" });
export type SendReview = z.infer<typeof sendReview>;

export const reportDetail = customerReport
  .extend({
    figures: reportFigures.nullable().describe("Null until it is ready"),
    review: sendReview,
  })
  .meta({ id: "ReportDetail" });
export type ReportDetail = z.infer<typeof reportDetail>;

export const statusLabels = {
  making: "Being made",
  failed: "Failed",
  unsent: "Ready to send",
  queued: "Being sent",
  sent: "Sent",
  refused: "Refused",
  unknown: "May have been sent",
};
export type ReportStatus = keyof typeof statusLabels;

/** Its state and its delivery, in one word. */
export function statusOf({
  state,
  delivery,
}: Pick<CustomerReport, "state" | "delivery">): ReportStatus {
  if (state !== "ready") return state;
  return delivery === "sending" ? "queued" : delivery;
}

/** What a customer has, or may have, stays on record. */
export function isDeletable({ delivery, mail }: CustomerReport): boolean {
  return delivery !== "sending" && !mail?.mayHaveArrived && !mail?.accepted.length;
}

export function monthInWords(month: string): string {
  const options = { month: "long", year: "numeric", timeZone: "UTC" } as const;
  return new Date(`${month}-01`).toLocaleDateString("en-GB", options);
}

type Covered = Pick<CustomerReport, "month" | "from" | "to" | "timeZone">;

/** "November 2026", or its first and last day, with the times unless they are whole days. */
export function periodLabel({ month, from, to, timeZone }: Covered): string {
  if (month !== null) return monthInWords(month);
  const [start, end] = [Date.parse(from), Date.parse(to)];
  const date = (time: number): string => formatDate(time, timeZone);
  const exact = (time: number): string => `${date(time)}, ${formatClock(time, timeZone)}`;
  const startsDay = (time: number): boolean => dayOf(time - 1, timeZone) !== dayOf(time, timeZone);
  if (!startsDay(start) || !startsDay(end)) return `${exact(start)} to ${exact(end)}`;
  return [...new Set([date(start), date(end - 1)])].join(" to ");
}

export function lastWholeMonth(now: number, timeZone: string): string {
  return addDays(`${dayOf(now, timeZone).slice(0, 7)}-01`, -1).slice(0, 7);
}

export const reportList = defineList({
  name: "reports",
  noun: { one: "report", many: "reports" },
  fields: {
    status: { label: "Status", kind: "choice", choices: statusLabels },
    month: { label: "Month", kind: "text", facet: true },
    state: {
      label: "State",
      kind: "choice",
      choices: { making: "Being made", ready: "Ready", failed: "Failed" },
      facet: false,
    },
    by: { label: "Made by", kind: "text", facet: true, aliases: ["requestedBy"] },
    id: { label: "Report id", kind: "text" },
    after: { label: "Made at or after", kind: "time", bound: "after" },
    before: { label: "Made before", kind: "time", bound: "before" },
  },
  sorts: ["requestedAt", "period", "name", "status", "incidents"],
  defaultSort: "-requestedAt",
});
