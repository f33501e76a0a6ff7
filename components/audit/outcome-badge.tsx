import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import type { AuditOutcome } from "@/lib/model/audit/audit";
import { outcomeLabels } from "@/lib/model/audit/audit-labels";

export const outcomeTones: Record<AuditOutcome, Tone> = {
  succeeded: "neutral",
  refused: "warning",
  failed: "danger",
  unknown: "caution",
};

export function OutcomeBadge({ outcome }: { outcome: AuditOutcome }): ReactNode {
  return <Badge tone={outcomeTones[outcome]}>{outcomeLabels[outcome]}</Badge>;
}
