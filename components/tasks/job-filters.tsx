import { parseAsBoolean, parseAsString, useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { jobStatusLabels } from "@/lib/model/tasks/task-job";
import { formatCount, labelOf } from "@/lib/model/text/words";
import { detectionWords } from "./detection-words";
import { countOf, inProgressOrder } from "./job-counts";
import type { JobProgressReading } from "./job-reading";
import { lookOf } from "./job-status-look";

export interface JobFilter {
  status: string | null;
  detections: boolean;
}

export function useJobFilter(): [JobFilter, (change: Partial<JobFilter>) => void] {
  const [filter, setFilter] = useQueryStates(
    { status: parseAsString, detections: parseAsBoolean.withDefault(false) },
    { history: "push" },
  );
  return [filter, (change) => void setFilter(change)];
}

interface ToggleProps {
  isOn: boolean;
  count: number;
  onClick: () => void;
  children: ReactNode;
}

function Toggle({ isOn, count, onClick, children }: ToggleProps): ReactNode {
  return (
    <Button variant={isOn ? "active" : "plain"} aria-pressed={isOn} onClick={onClick}>
      {children} <span className="font-normal">{formatCount(count)}</span>
    </Button>
  );
}

/** Also the key to the colours of the progress bar. */
export function JobFilters({
  type,
  reading,
}: {
  type: string;
  reading: JobProgressReading;
}): ReactNode {
  const { counts, total, withDetections } = reading;
  const [{ status, detections }, setFilter] = useJobFilter();
  const statuses = inProgressOrder([...Object.keys(counts), ...(status === null ? [] : [status])]);
  return (
    <div role="group" aria-label="Filters" className="flex min-w-0 flex-1 flex-wrap gap-1.5">
      <Toggle
        isOn={status === null && !detections}
        count={total}
        onClick={() => setFilter({ status: null, detections: false })}
      >
        All
      </Toggle>
      <Toggle
        isOn={detections}
        count={withDetections}
        onClick={() => setFilter({ detections: !detections })}
      >
        With {detectionWords(type).many}
      </Toggle>
      {statuses.map((one) => (
        <Toggle
          key={one}
          isOn={one === status}
          count={countOf(counts, [one])}
          onClick={() => setFilter({ status: one === status ? null : one })}
        >
          <span className={`size-2 rounded-full ${lookOf(one).mark}`} />
          {labelOf(jobStatusLabels, one)}
        </Toggle>
      ))}
    </div>
  );
}
