import { setImmediate as yieldToRequests } from "node:timers/promises";
import { inBatches } from "@/lib/db/columns";
import type { Db } from "@/lib/db/engines";
import type { Shelf } from "@/lib/db/mirror-records";
import { syncStateOf, updateSyncState, type SyncState } from "@/lib/db/sync-states";
import type { AccountUpstream } from "@/lib/server/connections/upstreams";
import type { Job } from "@/lib/server/jobs/job";
import type { Services } from "@/lib/server/setup/services";
import type { WireRecord } from "@/lib/upstream/pages";
import { mirrorLock, type MirroredResource } from "./resource";
import { RECORDS_PER_TRANSACTION, storeReading, type Reading } from "./store";

/** One run of the poll or of the full pass, on one resource of one account. */
export class SyncRun {
  readonly startedAt: number;
  readonly shelf: Shelf;

  constructor(
    readonly services: Services,
    readonly resource: MirroredResource,
    readonly upstream: AccountUpstream,
    private readonly job: Job,
  ) {
    this.startedAt = services.now();
    this.shelf = { account: job.subject, resource: resource.name };
  }

  /** Asks the upstream, stores the records of its answer, and adds which of them changed. */
  async take<Answer extends { records: WireRecord[] }>(
    ask: () => Promise<Answer>,
    source: Reading["source"] = "page",
  ): Promise<Answer & { changed: Set<string> }> {
    this.job.signal.throwIfAborted();
    const at = this.services.now();
    const answer = await ask();
    const changed: string[] = [];
    for (const records of inBatches(answer.records, RECORDS_PER_TRANSACTION)) {
      const ids = await this.write((trx) =>
        storeReading(trx, this.resource, this.shelf.account, { records, at, source }),
      );
      changed.push(...ids);
      await yieldToRequests();
    }
    return { ...answer, changed: new Set(changed) };
  }

  write<Result>(work: (trx: Db) => Promise<Result>): Promise<Result> {
    return this.job.write(mirrorLock(this.shelf.account), work);
  }

  state(part: SyncState["part"]): Promise<SyncState> {
    return syncStateOf(this.services.db, { ...this.shelf, part });
  }

  record(part: SyncState["part"], change: Parameters<typeof updateSyncState>[2]): Promise<void> {
    return this.write((trx) => updateSyncState(trx, { ...this.shelf, part }, change));
  }
}
