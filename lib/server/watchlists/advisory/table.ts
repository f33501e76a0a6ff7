import { limits } from "@/lib/model/limits";
import { formatCount, shortened } from "@/lib/model/text/words";
import { splitRows, type RowLimit } from "@/lib/server/core/uploads/rows";
import type { Findings } from "./findings";
import { doubtAboutMention } from "./prose";
import { isBare, mentionsIn, wordsIn, type Mention, type Value } from "./words";

/** With room for headings, and for values that come twice. */
export const rowLimit: RowLimit = {
  max: 2 * limits.indicators,
  of: `rows, or ${formatCount(limits.indicators)} indicators`,
};

const SAMPLE_CHARACTERS = 20_000;

/** Judged by its start, where many rows must have a cell that is a value, beside other cells. */
export function isTable(text: string): boolean {
  const sample = splitRows(text.slice(0, SAMPLE_CHARACTERS), rowLimit);
  const rows = sample.filter((row) => row.some(Boolean) && !row[0]?.startsWith("#"));
  const withValue = rows.filter((row) => row.length > 1 && row.some(isBare));
  // In a list of URLs, a comma is part of one.
  const isList =
    rows.every(([first = ""]) => first.includes("://")) && rows.some((row) => row.length === 1);
  return rows.length > 1 && !isList && withValue.length >= rows.length / 4;
}

const notesHeading = /^(?:notes?|comments?|descriptions?|remarks?|context|details)$/i;
const asideHeading =
  /^(?:references?|sources?|reporter|author|version|file[ _]?(?:name|path)|imphash|\w+_link)$/i;
const siteKind = /^(?:domain(?:[ _-]?name)?|host[ _]?name|fqdn)s?$/i;

const mentionsInCell = (cell: string): Mention[] => [...wordsIn(cell)].flatMap(mentionsIn);

function readRow(row: string[], mentions: Mention[][], headings: string[], found: Findings): void {
  const bare = row.map((cell, column) => mentions[column]?.length !== 0 && isBare(cell));
  const hasValue = bare.some((is, column) => is && !asideHeading.test(headings[column] ?? ""));
  const isForDetection = !/^(?:0|false)$/i.test(row[headings.indexOf("to_ids")] ?? "");
  const namesSite = row.some((cell) => siteKind.test(cell));

  function doubtAbout(mention: Value, column: number): string | null {
    const heading = headings[column] ?? "";
    if (!isForDetection) return "Not marked for detection";
    if (asideHeading.test(heading)) return `In the column “${shortened(heading, 40)}”`;
    if (hasValue && !bare[column] && !mention.isDefanged)
      return "Only mentioned beside another value";
    const isDeclared = mention.type === "domain" && (namesSite || siteKind.test(heading));
    return isDeclared ? null : doubtAboutMention(mention);
  }

  for (const [column, own] of mentions.entries()) {
    const isRemark = hasValue && notesHeading.test(headings[column] ?? "");
    for (const mention of own) {
      if ("omission" in mention) found.leaveOut(mention.omission, mention.value);
      else if (isRemark) found.leaveOut("remark", mention.value);
      else found.add(mention.type, mention.value, doubtAbout(mention, column));
    }
  }
}

/** Every column is read, since a table may have one for each kind. Headings tell which are asides. */
export function readTable(rows: string[][], found: Findings): void {
  let headings: string[] = [];
  let headingCount = 0;
  for (const cells of rows) {
    const row = cells.map((cell) => cell.trim());
    const mentions = row.map(mentionsInCell);
    const filled = row.filter(Boolean).length;
    if (mentions.some((own) => own.length > 0))
      readRow(row, mentions, headings.slice(0, row.length), found);
    // A title above the headings fills fewer cells than they do.
    else if (filled > headingCount) [headings, headingCount] = [row, filled];
  }
}
