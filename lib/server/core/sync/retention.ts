// Prunes the mirror, cases, hits and the activity log. The audit log, operations and the ledger of grants are kept for good.
import { deleteTrimmed, trimFeed } from "@/lib/db/activity/trim";
import { pruneCase } from "@/lib/db/cases/retention";
import { accountsIn } from "@/lib/db/connections/connections";
import type { Db } from "@/lib/db/engine/database";
import { scheduleJob } from "@/lib/db/jobs/jobs";
import { pruneShiftNotes } from "@/lib/db/overview/shift-notes";
import { pruneHits } from "@/lib/db/rules/hits";
import { pruneCounters, pruneMirror } from "@/lib/db/sync/retention";
import { pruneArrivals } from "@/lib/db/watchlists/arrivals";
import { dropAbandonedRanges } from "@/lib/db/watchlists/ranges";
import { DAY } from "@/lib/model/time/time";
import type { JobKind } from "@/lib/server/core/jobs/job";
import type { Services } from "@/lib/server/core/services";
import { RETENTION_PERIOD, mirrorLock } from "./resource";

const RETENTION_JOB = "retention";
const FEED_KEEPS = 90 * DAY;

export function scheduleRetention(db: Db, now: number): Promise<void> {
  return scheduleJob(db, { kind: RETENTION_JOB, subject: "all" }, now + DAY);
}

export function retentionJob({ db, now }: Services): JobKind {
  return {
    name: RETENTION_JOB,
    parallel: 1,
    async run({ write, beforeBatch }) {
      const before = now() - RETENTION_PERIOD;
      for (const { id } of await accountsIn(db, "all")) {
        while (await write(mirrorLock(id), (trx) => pruneCase(trx, id, before)))
          await beforeBatch();
        for (const table of ["incidents", "events"] as const) {
          while (await write(mirrorLock(id), (trx) => pruneMirror(trx, table, id, before))) {
            await beforeBatch();
          }
        }
      }
      while (await write(RETENTION_JOB, (trx) => pruneHits(trx, before))) await beforeBatch();
      await pruneCounters(db, before);
      await pruneArrivals(db, before);
      await pruneShiftNotes(db, before);
      await dropAbandonedRanges(db, now() - DAY);
      const trimmed = await trimFeed(db, now() - FEED_KEEPS);
      for (let reached = 0; reached < trimmed;) {
        await beforeBatch();
        reached = await write(RETENTION_JOB, (trx) => deleteTrimmed(trx, reached, trimmed));
      }
      return now() + DAY;
    },
  };
}
