// The sync skips unchanged records, so a release that parses records differently schedules this job
// from a migration. It makes no vendor calls, so it also covers records that the vendor has
// dropped.
import { fromJson, inBatches } from "@/lib/db/engine/columns";
import { findRecords, idsOn } from "@/lib/db/sync/mirror-records";
import { bumpRevision } from "@/lib/db/sync/revisions";
import type { JobKind } from "@/lib/server/core/jobs/job";
import type { Services } from "@/lib/server/core/services";
import { anyObject } from "@/lib/upstream/lenient";
import { mirrorLock, type MirroredResource } from "./resource";
import { RECORDS_PER_TRANSACTION } from "./store";

export function rederiveJobName({ name }: MirroredResource): string {
  return `${name}.rederive`;
}

/** Rebuilds an account's rows from their stored raw records. The job's subject is the account. */
export function rederiveJob({ db, now }: Services, resource: MirroredResource): JobKind {
  return {
    name: rederiveJobName(resource),
    parallel: 1,
    async run({ subject: account, signal, write, beforeBatch }) {
      const key = { account, resource: resource.name };
      for (const ids of inBatches(await idsOn(db, key), RECORDS_PER_TRANSACTION)) {
        await beforeBatch();
        signal.throwIfAborted();
        await write(mirrorLock(account), async (trx) => {
          const items = (await findRecords(trx, key, ids)).map(({ id, raw }) =>
            resource.toItem({ account, id }, fromJson(anyObject, raw)),
          );
          await resource.save(trx, account, items, now());
          await bumpRevision(trx, account, resource.name);
        });
      }
      return null;
    },
  };
}
