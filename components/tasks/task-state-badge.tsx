import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { taskStateLabels } from "@/lib/model/tasks/task";
import { labelOf } from "@/lib/model/text/words";

export function TaskStateBadge({ state }: { state: string }): ReactNode {
  const tone = Object.hasOwn(taskStateLabels, state) ? "neutral" : "warning";
  return <Badge tone={tone}>{labelOf(taskStateLabels, state)}</Badge>;
}
