// Every text is treated as hostile, so that nothing depends on knowing who wrote which.
import { defang } from "@/lib/model/text/defang";
import { reveal } from "@/lib/model/text/hidden-characters";
import type { Line, Report, Span } from "./report";

/** The brackets of `[.]` are left as they are: `defang` puts a space before whatever could make them a link. */
function escaped(text: string): string {
  return text.replace(/\[(?:\.|:|at)\]|[\\`*_[\]|~$#{}^]/g, (mark) =>
    mark.length > 1 ? mark : `\\${mark}`,
  );
}

/** A time of day is the only text with a colon that cannot be an address. */
function prose(text: string): string {
  return escaped(defang(text).replace(/(?<=(?:^|[ (])\d\d)\[:\](\d\d)\[:\](\d\d)(?= )/g, ":$1:$2"));
}

/** For the start of a line, where these would begin a list, a rule or a heading's underline. */
function opening(markdown: string): string {
  return markdown.trim().replace(/^(\d+(?=[.)])|(?=[-+=:]))/, "$1\\");
}

function codeSpan(text: string): string {
  const content = reveal(text).replace(/\s/g, " ");
  if (content.trim() === "") return "(blank)";
  const longest = (content.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const fence = "`".repeat(longest + 1);
  const pad = /^[` ]|[` ]$/.test(content) ? " " : "";
  return fence + pad + content + pad + fence;
}

function inline(span: Span): string {
  if (typeof span === "string") return prose(span);
  if ("code" in span) return codeSpan(span.code);
  const target = span.link.replaceAll("(", "%28").replaceAll(")", "%29");
  return span.text === span.link ? `<${target}>` : `[${prose(span.text)}](${target})`;
}

/** Adjacent prose is defanged together, so that two halves cannot form a link. */
function joined(spans: readonly Span[]): string {
  const runs: Span[] = [];
  for (const span of spans) {
    const last = runs.at(-1);
    if (typeof span === "string" && typeof last === "string") runs[runs.length - 1] = last + span;
    else runs.push(span);
  }
  return runs.map(inline).join("");
}

function listed(lines: readonly Line[], indent = ""): string[] {
  return lines.flatMap(({ label, spans, more = [] }) => {
    const lead = label === undefined ? "" : `**${prose(label).trim()}:** `;
    return [`${indent}- ${opening(lead + joined(spans))}`, ...listed(more, `${indent}  `)];
  });
}

export function toMarkdown({ title, lines, sections }: Report): string {
  const blocks = [
    `# ${prose(title).trim()}`,
    listed(lines).join("\n"),
    ...sections.flatMap((section) => [
      `## ${prose(section.title).trim()}`,
      opening(prose(section.paragraph ?? "")),
      listed(section.lines).join("\n"),
    ]),
  ];
  return `${blocks.filter((block) => block !== "").join("\n\n")}\n`;
}
