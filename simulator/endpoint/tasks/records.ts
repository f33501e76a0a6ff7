import type { Device, ScanOutcome } from "@/simulator/endpoint/records";
import type { Fields } from "@/simulator/incidents/records";

export const taskTypes = { scan: 1, disinfection: 2, install: 6, uninstall: 7, ioc: 10 } as const;
export const scheduleTypes = { now: 1, once: 2, recurring: 3 } as const;
export const delivery = { published: 2, cancelled: 3, finished: 4 } as const;

export const runStatus = {
  pending: 0,
  inProgress: 1,
  succeeded: 2,
  failed: 3,
  expired: 4,
  cancelled: 5,
  cancelling: 6,
  timedOut: 7,
} as const;

/** A device's part in a job, while it has not ended. */
export interface Run {
  device: Device;
  /** Its item in the job's statuses. */
  status: Fields;
  dueAt: number;
  takesMs: number;
  expiresAt: number;
  outcome: ScanOutcome;
  startedAt?: number;
}

export interface Job {
  id: string;
  date: string;
  statuses: Fields[];
  /** Only ever appended to, so that paging through a running job loses nothing. */
  results: Fields[];
  running: Run[];
}

export interface Task {
  id: string;
  members: Fields;
  /** Merged over the fields in the task's details. */
  details: Fields;
  jobs: Job[];
}

export interface ReceivedScan {
  taskId: string;
  body: Fields;
}
