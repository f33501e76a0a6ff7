import { clsx } from "clsx";
import type { ReactNode } from "react";
import type { Tone } from "@/components/ui/badge";
import { formatCount } from "@/lib/model/text/words";
import type { GridDefinition } from "./grid-definition";

const marks: Record<Tone, Pick<Part, "fill" | "colour">> = {
  neutral: { fill: "bg-neutral-mark", colour: "var(--color-neutral-mark)" },
  accent: { fill: "bg-accent", colour: "var(--color-accent)" },
  caution: { fill: "bg-caution-mark", colour: "var(--color-caution-mark)" },
  warning: { fill: "bg-warning-mark", colour: "var(--color-warning-mark)" },
  danger: { fill: "bg-danger-mark", colour: "var(--color-danger-mark)" },
};

/** One value of the field that a list's histogram and groups are split by. */
export interface Part {
  value: string;
  label: string;
  /** As a CSS class, and as an SVG fill. */
  fill: string;
  colour: string;
}

export function partOf(value: string, label: string, tone: Tone = "neutral"): Part {
  return { value, label, ...marks[tone] };
}

export function breakdownOf({ route, tones }: Pick<GridDefinition<unknown>, "route" | "tones">): {
  label: string;
  parts: Part[];
} {
  const field = route.list.fields[route.list.breakdown ?? ""];
  const choices = Object.entries(field?.kind === "choice" ? field.choices : {});
  return {
    label: field?.label ?? "",
    parts: choices.map(([value, label]) => partOf(value, label, tones?.[value])),
  };
}

export function Swatch({ part }: { part: Part }): ReactNode {
  return <span className={clsx("inline-block size-2 shrink-0 rounded-xs", part.fill)} />;
}

/** "2 critical", "14 low": each part that has any. */
export function PartCounts({
  parts,
  counts,
}: {
  parts: Part[];
  counts: Record<string, number>;
}): ReactNode {
  return parts
    .filter(({ value }) => counts[value])
    .map((part) => (
      <span key={part.value} className="mr-3 whitespace-nowrap last:mr-0">
        <Swatch part={part} /> {formatCount(counts[part.value] ?? 0)}{" "}
        {part.label.toLowerCase()}{" "}
      </span>
    ));
}
