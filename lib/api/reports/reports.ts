import { z } from "zod";
import { recordKey } from "@/lib/model/lists/list";
import {
  customerReport,
  reportDetail,
  reportList,
  sendReview,
} from "@/lib/model/reports/customer-report";
import { accountLimit, id } from "@/lib/api/inputs";
import { listRoute } from "@/lib/api/list-route";
import { route } from "@/lib/api/route";

const moment = z.string().max(40, "is too long").optional();

const period = z.strictObject({
  month: moment.describe("As 2026-11, in the account's time zone"),
  from: moment.describe("With `to`, in place of `month`: a time, or a day in the account's zone"),
  to: moment.describe("A time, which is left out, or a day, which is included"),
});
export type PeriodInput = z.infer<typeof period>;

const recipients = z
  .array(z.string().max(254))
  .max(1_000)
  .optional()
  .describe("As you reviewed them. If they have changed since, it is not sent");

const several = <Item extends z.ZodType>(item: Item): z.ZodArray<Item> =>
  z.array(item).min(1, "is empty").max(1_000, "is past the limit of 1,000");

export const listReports = listRoute({
  path: "/reports",
  summary: "Customers' reports",
  permission: "reports:read",
  list: reportList,
  item: customerReport,
});

export const getReportProgress = route({
  method: "GET",
  path: "/reports/progress",
  summary: "How far the reports that are being made or mailed have got",
  permission: "reports:read",
  query: z.object({ account: z.string().optional() }),
  response: z.object({
    making: z.number(),
    ready: z.number().describe("Of those that were asked for together with them"),
    failed: z.number(),
    mailing: z.number(),
    mailError: z.string().nullable().describe("Why mail is waiting for another attempt"),
  }),
});

export const makeReport = route({
  method: "POST",
  path: "/accounts/{account}/reports",
  summary: "Make an account's report, for a month or any period",
  permission: "reports:manage",
  audit: "report.requested",
  idempotent: true,
  body: period,
  response: customerReport,
  status: 202,
});

export const makeReports = route({
  method: "POST",
  path: "/reports",
  summary: "Make a report for each account that has none for the period",
  permission: "reports:manage",
  audit: "report.requested",
  idempotent: true,
  body: period.extend({ accounts: accountLimit.default("all") }),
  response: z.object({
    items: z.array(recordKey).describe("Each account's report, new or not"),
    started: z.number(),
    existing: z.number(),
  }),
  status: 202,
});

export const getReport = route({
  method: "GET",
  path: "/accounts/{account}/reports/{id}",
  summary: "A report, with its figures and who would get it",
  permission: "reports:read",
  response: reportDetail,
});

export const getReportPdf = route({
  method: "GET",
  path: "/accounts/{account}/reports/{id}/pdf",
  summary: "A report's PDF",
  permission: "reports:read",
  query: z.object({
    show: z.literal("inline", "must be inline").optional().describe("To read it in a browser"),
  }),
  produces: "application/pdf",
  response: z.string(),
});

export const retryReport = route({
  method: "POST",
  path: "/accounts/{account}/reports/{id}/retry",
  summary: "Try again to make a report that failed",
  permission: "reports:manage",
  audit: "report.retried",
  response: customerReport,
  status: 202,
});

export const deleteReport = route({
  method: "DELETE",
  path: "/accounts/{account}/reports/{id}",
  summary: "Delete a report that nobody has been sent",
  permission: "reports:manage",
  audit: "report.deleted",
  response: customerReport,
});

export const sendReport = route({
  method: "POST",
  path: "/accounts/{account}/reports/{id}/send",
  summary: "Mail a report to the account's contacts who receive reports",
  permission: "reports:manage",
  audit: "report.sendRequested",
  body: z.strictObject({
    recipients,
    again: z
      .boolean()
      .optional()
      .describe(
        "Needed if it may have arrived. `false` also refuses a second report for its period",
      ),
  }),
  response: customerReport,
  status: 202,
});

export const reviewReports = route({
  method: "POST",
  path: "/reports/send/preview",
  summary: "Who would get each of several reports, and which would be left out",
  permission: "reports:read",
  readsOnly: true,
  body: z.strictObject({ reports: several(z.object({ account: id, id })) }),
  response: z.object({ items: z.array(customerReport.extend({ review: sendReview })) }),
});

export const sendReports = route({
  method: "POST",
  path: "/reports/send",
  summary: "Mail several reports, each to its own account's contacts",
  permission: "reports:manage",
  audit: "report.sendRequested",
  body: z.strictObject({ reports: several(z.object({ account: id, id, recipients })) }),
  response: z.object({
    queued: z.array(recordKey),
    skipped: z.array(recordKey.extend({ reason: z.string() })),
  }),
  status: 202,
});
