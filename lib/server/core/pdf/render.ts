import { readLogo } from "@/lib/db/reports/branding";
import { problem } from "@/lib/model/problem";
import type { Branding } from "@/lib/model/reports/branding";
import type { PdfDocument } from "@/lib/model/reports/document";
import type { Services } from "@/lib/server/core/services";
import type { WorkerFile } from "@/lib/threads/thread-pool";
import type { Caller } from "@/lib/threads/time-limit";
import type typeset from "./pdf.worker";
import type { Pdf } from "./pdf.worker";

export const pdfWorker: WorkerFile<typeof typeset> = { name: "pdf" };

export function renderPdf(
  { db, workers }: Pick<Services, "db" | "workers">,
  caller: Caller,
  document: PdfDocument,
  { name, logoId }: Branding,
): Promise<Pdf> {
  return workers.run(caller, pdfWorker, async () => {
    const logo = logoId === null ? null : await readLogo(db, logoId);
    if (logo === undefined) throw problem(500, "The logo of this PDF is not in the database.");
    return { document, provider: name, logo };
  });
}

/** `fileName` must be plain ASCII without quotes. */
export function pdfResponse({ bytes, missingCharacters }: Pdf, fileName: string): Response {
  return new Response(bytes, {
    headers: {
      "Content-Type": "application/pdf",
      "Content-Disposition": `attachment; filename="${fileName}"`,
      "Parapet-Missing-Characters": String(missingCharacters.length),
    },
  });
}
