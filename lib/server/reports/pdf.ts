import type { Branding } from "@/lib/model/reports/branding";
import type { ReportFigures } from "@/lib/model/reports/figures";
import { reportDocument } from "@/lib/model/reports/pages/report-document";
import type { Pdf } from "@/lib/server/core/pdf/pdf.worker";
import { renderPdf } from "@/lib/server/core/pdf/render";
import type { Services } from "@/lib/server/core/services";
import type { Caller } from "@/lib/threads/time-limit";

/** The same figures and branding always give the same bytes. */
export function reportPdf(
  services: Pick<Services, "db" | "workers">,
  caller: Caller,
  figures: ReportFigures,
  branding: Branding,
): Promise<Pdf> {
  return renderPdf(services, caller, reportDocument(figures), branding);
}
