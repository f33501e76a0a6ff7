import type { getReportProgress } from "@/lib/api/reports/reports";
import type { ResponseOf } from "@/lib/api/route";
import type { Db } from "@/lib/db/engine/database";
import {
  batchProgress,
  contentOf,
  reportsById,
  reportsInMail,
  reportSource,
  toReport,
  type ReportContent,
  type ReportRow,
} from "@/lib/db/reports/reports";
import type { RecordKey } from "@/lib/model/lists/list";
import { problem } from "@/lib/model/problem";
import type { CustomerReport } from "@/lib/model/reports/customer-report";
import type { ReportFigures } from "@/lib/model/reports/figures";
import { dayOf } from "@/lib/model/reports/period";
import { toIso } from "@/lib/model/time/time";
import { reachableAccounts } from "@/lib/server/core/accounts/accounts";
import type { Context } from "@/lib/server/core/context";
import type { ServedList } from "@/lib/server/core/lists/served-list";
import { pdfResponse } from "@/lib/server/core/pdf/render";
import { reportPdf } from "./pdf";

export const NO_SUCH_REPORT = "There is no such report.";

export const servedReports: ServedList<CustomerReport> = {
  source: reportSource,
  async coverage({ db, actor, now }, only) {
    const { scope } = await reachableAccounts(db, actor.scope, only);
    return { scope, only, asOf: toIso(now()), incomplete: [] };
  },
  csv: [
    "account",
    "id",
    "month",
    "from",
    "to",
    "state",
    "failure",
    "requestedBy",
    "madeAt",
    "incidentCount",
    "caseCount",
    "delivery",
    "sentAt",
  ],
  moreCsv: { sentTo: ({ mail }) => mail?.accepted },
};

/** The caller has checked that the account may be reached. */
export async function findReport(db: Db, { account, id }: RecordKey): Promise<ReportRow> {
  const [row] = await reportsById(db, [id]);
  if (row?.account !== account) throw problem(404, NO_SUCH_REPORT);
  return row;
}

export function whyNotReady({ failure }: Pick<ReportRow, "failure">): string {
  return failure === null ? "It is still being made." : `It could not be made. ${failure}`;
}

export async function readyContent(db: Db, row: ReportRow): Promise<ReportContent> {
  const content = await contentOf(db, row.id);
  if (!content) throw problem(409, whyNotReady(row));
  return content;
}

/** In plain letters, which every mail program and file system takes. */
export function fileNameOf({ accountName, month, from, to, timeZone }: ReportFigures): string {
  const name = accountName.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().slice(0, 60);
  const days = month ?? [Date.parse(from), Date.parse(to) - 1].map((at) => dayOf(at, timeZone));
  return `${["security-report", name.match(/[a-z\d]+/g) ?? [], days].flat().join("-")}.pdf`;
}

export async function pdfOf(context: Context, key: RecordKey, inline: boolean): Promise<Response> {
  const { figures, branding } = await readyContent(context.db, await findReport(context.db, key));
  const fileName = fileNameOf(figures);
  const response = pdfResponse(await reportPdf(context, context, figures, branding), fileName);
  if (inline) response.headers.set("Content-Disposition", `inline; filename="${fileName}"`);
  return response;
}

export async function progressOf(
  { db, actor }: Context,
  account: string | undefined,
): Promise<ResponseOf<typeof getReportProgress>> {
  const { scope } = await reachableAccounts(db, actor.scope, account);
  const mailing = await reportsInMail(db, scope);
  const retried = mailing.find(({ attempts }) => attempts > 0);
  return {
    ...(await batchProgress(db, scope)),
    mailing: mailing.length,
    mailError: (retried && toReport(retried).mail?.detail) ?? null,
  };
}
