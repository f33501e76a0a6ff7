import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { taskStateLabels } from "@/lib/model/task";
import { labelOf } from "@/lib/model/words";

export function TaskStateBadge({ state }: { state: string }): ReactNode {
  const tone = Object.hasOwn(taskStateLabels, state) ? "neutral" : "warning";
  return <Badge tone={tone}>{labelOf(taskStateLabels, state)}</Badge>;
}
