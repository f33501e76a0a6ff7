import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import { Untrusted } from "@/components/ui/untrusted";
import { eventActionLabels, outcomeOf } from "@/lib/model/events/event";
import { labelOf } from "@/lib/model/text/words";

export const outcomeTones: Record<ReturnType<typeof outcomeOf>, Tone> = {
  notStopped: "warning",
  unknown: "accent",
  stopped: "neutral",
};

export function ActionBadge({ action }: { action: string }): ReactNode {
  return (
    <Badge tone={outcomeTones[outcomeOf(action)]}>
      <Untrusted>{labelOf(eventActionLabels, action)}</Untrusted>
    </Badge>
  );
}
