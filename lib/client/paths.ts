import { keyOf, type RecordKey } from "@/lib/model/lists/list";
import type { JobKey, TaskKey } from "@/lib/model/tasks/task";

export function eventPath({ account, id }: RecordKey): string {
  return `/events/${encodeURIComponent(account)}/${encodeURIComponent(id)}`;
}

export function taskPath({ account, type, id }: TaskKey): string {
  return `/tasks/${[account, type, id].map(encodeURIComponent).join("/")}`;
}

export function jobPath(job: JobKey): string {
  return `${taskPath(job)}/jobs/${encodeURIComponent(job.jobId)}`;
}

/** The incident queue, filtered by a search, with every match selected. */
export function selectedIncidentsPath(account: string, q: string): string {
  return `/incidents?${new URLSearchParams({ account, q, select: "all" }).toString()}`;
}

/** A list's page, showing a search, with one record in the side panel. */
export function panelPath(path: string, q: string, record: RecordKey): string {
  return `${path}?${new URLSearchParams({ q, open: keyOf(record) }).toString()}`;
}
