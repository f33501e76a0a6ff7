// What a PDF says, in order. Every word is chosen before this; the templates only lay it out.
import type { Severity } from "@/lib/model/incidents/incident";
import { shortened } from "@/lib/model/text/words";

export type Tone = "plain" | "muted" | "good" | "bad";

export interface Cell {
  text: string;
  /** A second, smaller line. */
  detail?: string;
  tone?: Tone;
  severity?: Severity;
}

export type Tile = Cell & { label: string };

export interface Stage {
  label: string;
  detail: string;
  text: string;
  /** Of the longest bar, from 0 to 1. */
  share: number;
}

export interface Entry {
  severity: Severity;
  severityLabel: string;
  title: string;
  facts: string;
  status: Cell;
  paragraph?: string;
}

export interface Trend {
  title: string;
  /** One for each day. Null is a day that was not read. */
  values: (number | null)[];
  axis: Axis;
}

export interface Axis {
  max: number;
  /** Evenly spaced, from 0 to `max`. */
  labels: string[];
}

export interface Item {
  label?: string;
  spans: { text: string; isCode: boolean }[];
  more: Item[];
}

export type Block =
  | { kind: "heading" | "lead" | "paragraph" | "caption" | "notice" | "colophon"; text: string }
  /** A paragraph that stays on the page of what follows it. */
  | { kind: "intro"; text: string }
  | { kind: "pageBreak" }
  | { kind: "tiles"; tiles: Tile[] }
  | { kind: "steps"; steps: { title: string; why: string; reach: string }[] }
  | { kind: "funnel"; stages: Stage[] }
  | {
      kind: "columns";
      title: string;
      legend: { severity: Severity; label: string }[];
      /** `values` are in the legend's order. */
      columns: { label: string; values: number[] }[];
      axis: Axis;
    }
  | { kind: "trends"; first: string; last: string; trends: Trend[] }
  /** The first column takes the free width, and the rest hold figures. */
  | { kind: "table"; head: string[]; rows: Cell[][] }
  | { kind: "entries"; entries: Entry[] }
  | { kind: "facts" | "list" | "timeline"; items: Item[] };

export interface PdfDocument {
  /** "Security report" */
  type: string;
  title: string;
  subtitle: string;
  /** At the foot of each page. */
  footer: string;
  madeAt: string;
  blocks: Block[];
}

/** Text that an attacker may have chosen. PDF readers would turn a web address in it into a link. */
export function quoted(text: string, max: number): string {
  return shortened(text, max)
    .replaceAll("://", "[:]//")
    .replace(/(?<=\bwww)\./gi, "[.]");
}

/** An axis of whole, round numbers that reaches `highest`. */
export function axisUpTo(highest: number, label: (value: number) => string): Axis {
  const half = Math.max(1, highest / 2);
  const power = 10 ** Math.floor(Math.log10(half));
  const step = Math.ceil(half / power) * power;
  return { max: 2 * step, labels: [0, step, 2 * step].map(label) };
}
