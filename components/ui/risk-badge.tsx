import type { ReactNode } from "react";
import { factorSeverityLabels, riskLabels } from "@/lib/model/risk/risk";
import { labelOf } from "@/lib/model/text/words";
import { Badge, type Tone } from "./badge";
import { Untrusted } from "./untrusted";

const tones = new Map<string, Tone>([
  ["critical", "danger"],
  ["byIndicator", "warning"],
  ["high", "warning"],
  ["medium", "caution"],
  ["none", "neutral"],
]);

/** Of a level or a severity. One that is not known has a colour too, so as not to look fine. */
export function riskTone(value: string): Tone {
  return tones.get(value) ?? "accent";
}

export function RiskBadge({ level }: { level: string }): ReactNode {
  const label = <Untrusted>{labelOf(riskLabels, level)}</Untrusted>;
  if (level === "none") return <span className="text-muted">{label}</span>;
  return <Badge tone={riskTone(level)}>{label}</Badge>;
}

export function FactorBadge({ severity }: { severity: string }): ReactNode {
  return (
    <Badge tone={riskTone(severity)}>
      <Untrusted>{labelOf(factorSeverityLabels, severity)}</Untrusted>
    </Badge>
  );
}
