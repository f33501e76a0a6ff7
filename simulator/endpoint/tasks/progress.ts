import { allTenants } from "@/simulator/provider/tree";
import type { State } from "@/simulator/state";
import { isoTime } from "@/simulator/world/time";
import { taskStatus } from "./compose";
import { delivery, runStatus, type Job, type Run } from "./records";
import { resultRecord } from "./wire";

const unfinished: unknown[] = [runStatus.pending, runStatus.inProgress, runStatus.cancelling];

export function hasEnded(status: unknown): boolean {
  return !unfinished.includes(status);
}

function start(run: Run, now: number): void {
  const { device, status, expiresAt } = run;
  const at = device.online ? Math.max(run.dueAt, device.reconnectedAt ?? 0) : Infinity;
  if (at <= Math.min(now, expiresAt)) {
    run.startedAt = at;
    Object.assign(status, { status: runStatus.inProgress, start_time: isoTime(at) });
  } else if (now >= expiresAt) {
    status.status = runStatus.expired;
  }
}

function finish(job: Job, { status, outcome }: Run, at: number): void {
  Object.assign(status, {
    status: outcome.status,
    affected_items: outcome.findings.length,
    finish_time: hasEnded(outcome.status) ? isoTime(at) : null,
  });
  for (const result of outcome.findings) {
    job.results.push(resultRecord(status, { malware_info: result }));
  }
}

/** Returns whether the run has more to do. */
function advance({ quirks, tasks }: State, job: Job, run: Run, now: number): boolean {
  if (run.startedAt === undefined) start(run, now);
  if (run.startedAt === undefined) return run.status.status === runStatus.pending;
  if (quirks.holdScans || !run.device.online) return true;
  const at = Math.max(run.startedAt + run.takesMs, run.device.reconnectedAt ?? 0, tasks.releasedAt);
  if (at > now) return true;
  finish(job, run, at);
  return false;
}

/**
 * Scans have no timers, since one may cover many thousands of devices. They catch up with the clock
 * before they are read, and before anything that they depend on changes.
 */
export function advanceScans(state: State, now: number): void {
  for (const { members, jobs } of allTenants(state).flatMap(({ tasks }) => [...tasks.values()])) {
    for (const job of jobs.filter(({ running }) => running.length > 0)) {
      job.running = job.running.filter((run) => advance(state, job, run, now));
      if (job.statuses.every(({ status }) => hasEnded(status))) {
        members.status = taskStatus(delivery.finished, jobs);
      }
    }
  }
}
