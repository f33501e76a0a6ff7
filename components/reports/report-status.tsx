import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import { useCan, useMe } from "@/lib/client/me";
import { roleDescriptions } from "@/lib/model/people/people";
import {
  statusLabels,
  statusOf,
  type CustomerReport,
  type ReportStatus,
} from "@/lib/model/reports/customer-report";

const tones: Record<ReportStatus, Tone> = {
  making: "neutral",
  failed: "danger",
  unsent: "accent",
  queued: "neutral",
  sent: "neutral",
  refused: "danger",
  unknown: "warning",
};

export function ReportBadge({ report }: { report: CustomerReport }): ReactNode {
  const status = statusOf(report);
  return <Badge tone={tones[status]}>{statusLabels[status]}</Badge>;
}

/** Why this person cannot make, send or delete reports, if they cannot. */
export function useReportDisabledReason(): string | false {
  const { label } = roleDescriptions[useMe().role];
  return !useCan("reports:manage") && `The ${label} role can only read reports.`;
}
