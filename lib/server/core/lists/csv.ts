import { stringify } from "csv-stringify/sync";
import { accountsIn } from "@/lib/db/connections/connections";
import type { Db } from "@/lib/db/engine/database";
import type { MissingData } from "@/lib/model/lists/list";
import { toIso } from "@/lib/model/time/time";

/** Tells Excel that the file is UTF-8. */
export const BYTE_ORDER_MARK = "\uFEFF";

/** The heading of every file's last column. */
export const ACCOUNT_NAME = "accountName";

/** Spreadsheets skip leading white space, and East Asian ones read the full-width signs too. */
const formulaStart = /^(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/;

function cell(value: unknown): string {
  if (value === null || value === undefined) return "";
  if (typeof value === "number" || typeof value === "boolean") return String(value);
  const text =
    typeof value === "string"
      ? value
      : Array.isArray(value)
        ? value.join(", ")
        : JSON.stringify(value);
  return formulaStart.test(text) ? `'${text}` : text;
}

export function csvLines(rows: readonly (readonly unknown[])[]): string {
  return stringify(
    rows.map((row) => row.map(cell)),
    // Where the list separator is a semicolon or a tab, one of those could start a new cell.
    { record_delimiter: "windows", quoted_match: /[;\t\r\n]/ },
  );
}

interface Download {
  name: string;
  now: number;
  incomplete: readonly MissingData[];
}

export function csvResponse({ name, now, incomplete }: Download, body: BodyInit): Response {
  // A file has nowhere else to say that rows may be missing.
  const fileName = `${name}-${toIso(now).slice(0, 10)}${incomplete.length > 0 ? "-incomplete" : ""}.csv`;
  const headers = {
    "Content-Type": "text/csv; charset=utf-8",
    "Content-Disposition": `attachment; filename="${fileName}"`,
  };
  return new Response(body, { headers });
}

/** A whole file of one account's rows. */
export async function csvFile(
  db: Db,
  download: Download & { account: string },
  headings: readonly string[],
  rows: readonly (readonly unknown[])[],
): Promise<Response> {
  const [account] = await accountsIn(db, [download.account]);
  const lines = [[...headings, ACCOUNT_NAME], ...rows.map((row) => [...row, account?.name])];
  return csvResponse(download, BYTE_ORDER_MARK + csvLines(lines));
}
