import type { ReactNode } from "react";
import { SegmentedBar } from "@/components/ui/segmented-bar";
import { Time } from "@/components/ui/time";
import { jobStatusLabels, unfinishedStatuses } from "@/lib/model/tasks/task-job";
import { counted, formatCount, labelOf } from "@/lib/model/text/words";
import { toIso } from "@/lib/model/time/time";
import { countOf, inProgressOrder, type StatusCounts } from "./job-counts";
import { lookOf } from "./job-status-look";

export function JobProgress({
  counts,
  readAt,
}: {
  counts: StatusCounts;
  readAt: number;
}): ReactNode {
  const statuses = inProgressOrder(Object.keys(counts));
  const total = countOf(counts, statuses);
  const unfinished = countOf(counts, unfinishedStatuses);
  const segments = statuses.map((status) => ({
    name: labelOf(jobStatusLabels, status),
    count: countOf(counts, [status]),
    colour: lookOf(status).mark,
  }));
  const summary =
    unfinished > 0
      ? `Waiting for ${formatCount(unfinished)}`
      : `Succeeded on ${formatCount(countOf(counts, ["succeeded"]))}`;
  if (total === 0) return null;
  return (
    <div className="space-y-1.5">
      <SegmentedBar
        total={total}
        done={total - unfinished}
        text={segments.map(({ name, count }) => `${name}: ${formatCount(count)}`).join(", ")}
        segments={segments}
      />
      <p className="text-muted">
        {summary} of {counted(total, "device")} · read <Time value={toIso(readAt)} as="ago" />
      </p>
    </div>
  );
}
