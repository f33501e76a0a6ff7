import { readProfile } from "@/lib/db/accounts/profiles";
import { accountsIn } from "@/lib/db/connections/connections";
import { readBranding } from "@/lib/db/reports/branding";
import { writeUp } from "@/lib/model/cases/write-up";
import type { RecordKey } from "@/lib/model/lists/list";
import { toMarkdown } from "@/lib/model/reports/markdown";
import { writeUpDocument } from "@/lib/model/reports/write-up-document";
import { toIso } from "@/lib/model/time/time";
import type { Context } from "@/lib/server/core/context";
import { pdfResponse, renderPdf } from "@/lib/server/core/pdf/render";
import { coverage, missingDataIn } from "@/lib/server/core/sync/freshness";
import { mirroredIncidents } from "@/lib/server/incidents/mirror";
import { readCase } from "./read-case";
import { readResponse } from "./response-state";
import { refreshScans, stepsOfCase } from "./steps";
import { responsesTo } from "./timeline";

export async function caseReport(
  context: Context,
  key: RecordKey,
  format: "pdf" | "markdown",
): Promise<Response> {
  const { db, now } = context;
  const contents = await readCase(db, key);
  const { account, id } = contents;
  const unreadScans = await refreshScans(context, contents);
  const response = await readResponse(context, contents);
  const responses = await responsesTo(context, [account], contents, response);
  const { parts } = await coverage(context, [account], [mirroredIncidents], account);
  // A read's error is for operators, and may name the provider's account or the vendor's address.
  const reasonIfAny = (missing: unknown[], reason: string): string[] =>
    missing.length > 0 ? [reason] : [];
  const [linked] = await accountsIn(db, [account]);
  const about = { accountName: linked?.name ?? account, writtenAt: toIso(now()) };
  const report = writeUp({
    contents,
    response,
    steps: await stepsOfCase(context, contents, response),
    responses: responses.items,
    unknowns: [
      ...reasonIfAny(
        missingDataIn(parts),
        "Not all incidents could be read, so some may be missing.",
      ),
      ...reasonIfAny(response.incomplete, "The state of devices and addresses may be out of date."),
      ...reasonIfAny(unreadScans, "The result of a scan could not be read."),
      ...responses.incomplete.map(({ reason }) => reason),
    ],
    ...about,
    timeZone: (await readProfile(db, account)).timeZone,
  });
  if (format === "pdf") {
    const document = writeUpDocument(report, { ...about, number: contents.number });
    const pdf = await renderPdf(context, context, document, await readBranding(db));
    return pdfResponse(pdf, `case-${id}.pdf`);
  }
  return new Response(toMarkdown(report), {
    headers: {
      "Content-Type": "text/markdown; charset=utf-8",
      "Content-Disposition": `attachment; filename="case-${id}.md"`,
    },
  });
}
