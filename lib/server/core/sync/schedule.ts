import { inTransaction, type Db } from "@/lib/db/engine/database";
import { deleteJobs, scheduleJobs } from "@/lib/db/jobs/jobs";
import { jobName, partsOf, type MirroredResource } from "./resource";

function jobNames(resources: readonly MirroredResource[]): string[] {
  return resources.flatMap((resource) => partsOf(resource).map((part) => jobName(resource, part)));
}

/** Has these resources read again, starting now. */
export async function scheduleSync(
  db: Db,
  accounts: readonly string[],
  now: number,
  resources: readonly MirroredResource[],
): Promise<void> {
  const jobs = accounts.flatMap((subject) =>
    jobNames(resources).map((kind) => ({ kind, subject })),
  );
  await inTransaction(db, "schedule-sync", (trx) => scheduleJobs(trx, jobs, now));
}

/** A read that is in progress loses its claim, and stores nothing more. */
export function stopSync(
  db: Db,
  accounts: readonly string[],
  resources: readonly MirroredResource[],
): Promise<void> {
  return deleteJobs(db, jobNames(resources), accounts);
}
