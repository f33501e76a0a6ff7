import { periodLabel } from "@/lib/model/reports/customer-report";
import type { Block, PdfDocument } from "@/lib/model/reports/document";
import type { ReportFigures } from "@/lib/model/reports/figures";
import { inOneList, present, shortened } from "@/lib/model/text/words";
import { formatDate } from "@/lib/model/time/time-format";
import { caseEntries, funnel, responseTable, severeEntries } from "./incidents";
import { deviceState, exploitedFlaws, licenceTable, risksAccepted } from "./posture";
import { summary } from "./summary";
import { heading, paragraph } from "./wording";

/** A section with no data is named here, in place of a heading with nothing under it. */
function gaps({ notRead, posture, exploited, licences }: ReportFigures): Block[] {
  const title = heading("What was not read");
  const absent = present(
    !posture.end && !posture.before && "the state of your devices",
    !exploited && "exploited flaws",
    !licences && "licences",
  );
  const all =
    absent.length > 0
      ? [...notRead, `This report has no figures on ${inOneList(absent)}.`]
      : notRead;
  if (all.length === 0) return [title, paragraph("No gap in the data is known.")];
  const items = all.map((text) => ({ spans: [{ text, isCode: false }], more: [] }));
  return [title, { kind: "list", items }];
}

/** The customer's report, from its figures alone. */
export function reportDocument(figures: ReportFigures): PdfDocument {
  const { madeAt, timeZone, to } = figures;
  const name = shortened(figures.accountName, 120);
  const period = periodLabel(figures);
  const made = formatDate(Date.parse(madeAt), timeZone);
  const isEarly = Date.parse(madeAt) < Date.parse(to);
  const { incidents, detections, posture } = figures;
  const hasDetail = incidents.total > 0 || [detections, posture.end, posture.before].some(Boolean);
  return {
    type: "Security report",
    title: name,
    subtitle: isEarly ? `${period}, as far as ${made}` : period,
    footer: `${name} · ${period}`,
    madeAt,
    blocks: [
      ...summary(figures),
      ...(hasDetail ? [{ kind: "pageBreak" } as const] : []),
      ...funnel(figures),
      ...caseEntries(figures),
      ...severeEntries(figures),
      ...responseTable(figures),
      ...deviceState(figures),
      ...exploitedFlaws(figures),
      ...risksAccepted(figures),
      ...licenceTable(figures),
      ...gaps(figures),
      {
        kind: "colophon",
        text: `Made on ${made}; “still open” means on that day. Serious incidents are those of high or critical severity. Dates and times are in the time zone ${timeZone}.`,
      },
    ],
  };
}
