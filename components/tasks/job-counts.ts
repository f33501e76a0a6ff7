import { jobStatusLabels, unfinishedStatuses } from "@/lib/model/tasks/task-job";
import { MINUTE, SECOND } from "@/lib/model/time/time";

/** How many of a job's devices are in each status. */
export type StatusCounts = Record<string, number>;

export function countOf(counts: StatusCounts, statuses: readonly string[]): number {
  return statuses.reduce(
    (sum, status) => sum + (Object.hasOwn(counts, status) ? (counts[status] ?? 0) : 0),
    0,
  );
}

export function isRunning(counts: StatusCounts): boolean {
  return countOf(counts, unfinishedStatuses) > 0;
}

/** Each status once: finished ones, then unknown ones, then unfinished ones. */
export function inProgressOrder(statuses: string[]): string[] {
  const ended = Object.keys(jobStatusLabels).filter((one) => !unfinishedStatuses.includes(one));
  const unknown = statuses.filter((one) => !Object.hasOwn(jobStatusLabels, one)).sort();
  const order = new Set([...ended, ...unknown, ...unfinishedStatuses.toReversed()]);
  return [...order].filter((one) => statuses.includes(one));
}

const quickReads = 10;

/** A job can wait a week for a laptop, so a page that stays open asks less and less often. */
export function pauseAfter(reads: number): number {
  return Math.min(MINUTE, 3 * SECOND * 1.5 ** Math.max(0, reads - quickReads));
}
