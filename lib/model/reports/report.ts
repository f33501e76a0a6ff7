// A report as data, so that its Markdown and its printed page cannot come to differ.
import { formatExact } from "@/lib/model/time/time-format";

/** Only `link` is ever markup. A plain string is prose, whoever wrote it; `code` is kept to the letter. */
export type Span = string | { code: string } | { link: string; text: string };

export interface Line {
  label?: string;
  spans: Span[];
  /** Nested lines. */
  more?: Line[];
}

export interface ReportSection {
  title: string;
  paragraph?: string | null;
  lines: Line[];
}

export interface Report {
  title: string;
  /** What comes before the first section. */
  lines: Line[];
  sections: ReportSection[];
}

/** What a report needs from its environment. */
export interface Setting {
  /** Such as `https://parapet.corp.example`. */
  origin: string;
  timeZone: string | undefined;
  accountName: (id: string) => string;
}

type Part = Span | Span[] | false | null | undefined;

/** Joins the parts that are present with a dot. */
export function dotted(...parts: Part[]): Span[] {
  return parts
    .flatMap((part) => (part ? [[part].flat()] : []))
    .flatMap((spans, index) => (index === 0 ? spans : [" · ", ...spans]));
}

export function line(...parts: Part[]): Line {
  return { spans: dotted(...parts) };
}

/** No line at all if there is nothing to say. */
export function fact(label: string, ...parts: Part[]): Line[] {
  const spans = dotted(...parts);
  return spans.length === 0 ? [] : [{ label, spans }];
}

export function code(text: string | null | undefined): Span | null {
  return text ? { code: text } : null;
}

export function timeIn({ timeZone }: Pick<Setting, "timeZone">, time: string | null): string {
  return time === null ? "Time not given" : formatExact(Date.parse(time), timeZone);
}
