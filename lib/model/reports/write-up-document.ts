import { shortened } from "@/lib/model/text/words";
import { quoted, type Block, type Item, type PdfDocument } from "./document";
import type { Line, Report, ReportSection, Span } from "./report";

const MAX_SPAN = 2_000;
const MAX_TITLE = 300;

function printed(span: Span): Item["spans"][number] {
  if (typeof span === "string") return { text: quoted(span, MAX_SPAN), isCode: false };
  if ("code" in span) return { text: quoted(span.code, MAX_SPAN), isCode: true };
  return { text: span.text, isCode: false };
}

function itemOf({ label, spans, more = [] }: Line): Item {
  return { label, spans: spans.map(printed), more: more.map(itemOf) };
}

function sectionBlocks({ title, paragraph, lines }: ReportSection): Block[] {
  const blocks: Block[] = [{ kind: "heading", text: title }];
  if (paragraph) blocks.push({ kind: "paragraph", text: paragraph });
  const kind = lines.some(({ label }) => label !== undefined) ? "timeline" : "list";
  if (lines.length > 0) blocks.push({ kind, items: lines.map(itemOf) });
  return blocks;
}

export function writeUpDocument(
  { title, lines, sections }: Report,
  about: { accountName: string; number: number; writtenAt: string },
): PdfDocument {
  return {
    type: "Case write-up",
    title: quoted(title, MAX_TITLE),
    subtitle: "",
    footer: `${shortened(about.accountName, 120)} · Case ${about.number}`,
    madeAt: about.writtenAt,
    blocks: [{ kind: "facts", items: lines.map(itemOf) }, ...sections.flatMap(sectionBlocks)],
  };
}
