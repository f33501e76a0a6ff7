import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import {
  displayStatusLabels,
  displayStatusOf,
  type DisplayStatus,
} from "@/lib/client/operation-status";
import type { Outcome } from "@/lib/model/operations/operation";

const tones: Record<DisplayStatus, Tone> = {
  awaitingApproval: "caution",
  running: "accent",
  unconfirmed: "accent",
  finished: "neutral",
  started: "neutral",
  cancelled: "neutral",
  superseded: "neutral",
  partlySuperseded: "neutral",
  rejected: "warning",
  unknown: "warning",
  partlySent: "warning",
  unsent: "warning",
  partlyFailed: "danger",
  failed: "danger",
};

export const outcomeTones: Record<Outcome, Tone> = {
  pending: "neutral",
  sending: "accent",
  sent: "accent",
  confirmed: "neutral",
  failed: "danger",
  unknown: "warning",
  cancelled: "neutral",
  superseded: "neutral",
};

export function OperationStatusBadge({
  operation,
}: {
  operation: Parameters<typeof displayStatusOf>[0];
}): ReactNode {
  const displayStatus = displayStatusOf(operation);
  return <Badge tone={tones[displayStatus]}>{displayStatusLabels[displayStatus]}</Badge>;
}
