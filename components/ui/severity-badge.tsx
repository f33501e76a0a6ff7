import type { ReactNode } from "react";
import { severityLabels, type Incident, type Severity } from "@/lib/model/incidents/incident";
import { Badge, type Tone } from "./badge";

export const severityTones: Record<Severity, Tone> = {
  critical: "danger",
  high: "warning",
  medium: "caution",
  low: "neutral",
  unknown: "accent",
};

export function SeverityBadge({
  incident,
}: {
  incident: Pick<Incident, "severity" | "threatScore">;
}): ReactNode {
  const { severity, threatScore } = incident;
  return (
    <Badge tone={severityTones[severity]}>
      {severityLabels[severity]}
      {threatScore !== null && ` ${threatScore}`}
    </Badge>
  );
}
