import { inTransaction, type Db } from "@/lib/db/engine/database";
import { deleteJobs, scheduleJobs } from "@/lib/db/jobs/jobs";
import { mirroredResources } from "@/lib/server/start/resources";
import { jobName, partsOf, type MirroredResource } from "./resource";

function jobNames(resources: readonly MirroredResource[]): string[] {
  return resources.flatMap((resource) => partsOf(resource).map((part) => jobName(resource, part)));
}

/** Has everything in these accounts read again, starting now. */
export async function scheduleSync(
  db: Db,
  accounts: readonly string[],
  now: number,
  resources: readonly MirroredResource[] = mirroredResources,
): Promise<void> {
  const jobs = accounts.flatMap((subject) =>
    jobNames(resources).map((kind) => ({ kind, subject })),
  );
  await inTransaction(db, "schedule-sync", (trx) => scheduleJobs(trx, jobs, now));
}

/** A read that is in progress loses its claim, and stores nothing more. */
export function stopSync(db: Db, accounts: readonly string[]): Promise<void> {
  return deleteJobs(db, jobNames(mirroredResources), accounts);
}
