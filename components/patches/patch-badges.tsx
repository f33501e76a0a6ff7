import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import { CellText } from "@/components/ui/cell-text";
import { Untrusted } from "@/components/ui/untrusted";
import { deviceLabels } from "@/lib/model/devices/device";
import {
  availabilityLabels,
  cannotBePatched,
  criticalityLabels,
  type MissingPatch,
} from "@/lib/model/patches/patch";
import { labelOf } from "@/lib/model/text/words";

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

export function PatchManagement({ state }: { state: string }): ReactNode {
  const label = labelOf(deviceLabels.state, state);
  return cannotBePatched(state) ? (
    <Badge tone="warning">{label}</Badge>
  ) : (
    <CellText quiet>{label}</CellText>
  );
}

/** Neutral unless something blocks the installation. */
export function Availability({
  availability,
  patchManagement,
}: Pick<MissingPatch, "availability" | "patchManagement">): ReactNode {
  if (cannotBePatched(patchManagement))
    return <CellText>{`Patching: ${labelOf(deviceLabels.state, patchManagement)}`}</CellText>;
  const isReady = availability === "toInstall" || availability === "inRepository";
  return <CellText quiet={isReady}>{labelOf(availabilityLabels, availability)}</CellText>;
}
