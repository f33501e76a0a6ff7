import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import { CellText } from "@/components/ui/cell-text";
import { Untrusted } from "@/components/ui/untrusted";
import { availabilityLabels, criticalityLabels } from "@/lib/model/patch";
import { labelOf } from "@/lib/model/words";

const tones = new Map<string, Tone>([
  ["critical", "danger"],
  ["important", "warning"],
  ["moderate", "caution"],
]);

export function CriticalityBadge({ criticality }: { criticality: string }): ReactNode {
  const otherwise = Object.hasOwn(criticalityLabels, criticality) ? "neutral" : "accent";
  return (
    <Badge tone={tones.get(criticality) ?? otherwise}>
      <Untrusted>{labelOf(criticalityLabels, criticality)}</Untrusted>
    </Badge>
  );
}

/** Quiet while nothing stands in the way of installing it. */
export function Availability({ availability }: { availability: string }): ReactNode {
  const isReady = availability === "toInstall" || availability === "inRepository";
  return <CellText quiet={isReady}>{labelOf(availabilityLabels, availability)}</CellText>;
}
