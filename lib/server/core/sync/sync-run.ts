import { inBatches } from "@/lib/db/engine/columns";
import type { Transaction } from "@/lib/db/engine/database";
import type { MirrorKey } from "@/lib/db/sync/mirror-records";
import { syncStateOf, updateSyncState, type SyncState } from "@/lib/db/sync/sync-states";
import type { AccountUpstream } from "@/lib/server/core/accounts/upstreams";
import type { Job } from "@/lib/server/core/jobs/job";
import type { Services } from "@/lib/server/core/services";
import type { PageResponse, WireRecord } from "@/lib/upstream/pages";
import { intervalOf, mirrorLock, type MirroredResource, type Part } from "./resource";
import { storeReading, withoutUnchanged, type Reading } from "./store";

/**
 * In one transaction. More would share more of the pages that a commit writes, but on SQLite a
 * person's write waits for it.
 */
const SYNCED_AT_ONCE = 250;

interface Terms {
  part: Part;
  /** Whose records it stores. A provider's poll has several, and any other run its own. */
  accounts: readonly string[];
  /** How long its job must wait after so many calls, to stay within its share of them. */
  pause: (calls: number) => number;
}

/** One run of the poll or of the full pass, on one resource. */
export class SyncRun {
  readonly startedAt: number;
  readonly mirrorKey: MirrorKey;
  /** The accounts in which it has stored a record that calls for attention. */
  readonly urgent = new Set<string>();
  private calls = 0;

  constructor(
    readonly services: Services,
    readonly resource: MirroredResource,
    readonly upstream: AccountUpstream,
    private readonly job: Job,
    readonly terms: Terms,
  ) {
    this.startedAt = services.now();
    this.mirrorKey = { account: job.subject, resource: resource.name };
  }

  get signal(): AbortSignal {
    return this.job.signal;
  }

  get pause(): number {
    return this.terms.pause(Math.max(1, this.calls));
  }

  /** That time, or a later one if its job would otherwise exceed its share of the calls. */
  withinBudget(nextAt: number): number {
    return Math.max(nextAt, this.startedAt + this.pause);
  }

  /** Calls the vendor, stores the returned records, and reports which of them changed. */
  async take<Page extends PageResponse>(
    ask: () => Promise<Page>,
    source: Reading["source"] = "page",
  ): Promise<Page & { changed: Set<WireRecord> }> {
    await this.turn();
    const at = this.services.now();
    this.calls += 1;
    const response = await ask();
    this.calls += (response.calls ?? 1) - 1;
    const { partial } = response;
    const changed = new Set<WireRecord>();
    for (const [account, all] of this.byAccount(response.records)) {
      for (const records of inBatches(all, SYNCED_AT_ONCE)) {
        await this.turn();
        for (const record of await this.store(account, { records, at, source, partial }))
          changed.add(record);
      }
    }
    return { ...response, changed };
  }

  write<Result>(
    work: (trx: Transaction) => Promise<Result>,
    account: string = this.mirrorKey.account,
  ): Promise<Result> {
    return this.job.write(mirrorLock(account), work);
  }

  state(part: Part, account: string = this.mirrorKey.account): Promise<SyncState> {
    return syncStateOf(this.services.db, { ...this.mirrorKey, account, part });
  }

  record(
    part: Part,
    change: Parameters<typeof updateSyncState>[2],
    account: string = this.mirrorKey.account,
  ): Promise<void> {
    const pace = change.succeededAt && {
      everyMs: Math.max(intervalOf(this.resource, part), this.pause),
    };
    return this.write(
      (trx) => updateSyncState(trx, { ...this.mirrorKey, account, part }, { ...change, ...pace }),
      account,
    );
  }

  private async turn(): Promise<void> {
    await this.job.beforeBatch();
    this.job.signal.throwIfAborted();
  }

  /** A record of an account that is switched off, or that another connection has, is dropped. */
  private byAccount(records: readonly WireRecord[]): Map<string, WireRecord[]> {
    const wanted = new Map(
      this.terms.accounts.map((account) => [account, new Array<WireRecord>()]),
    );
    for (const record of records)
      wanted.get(record.account ?? this.mirrorKey.account)?.push(record);
    return wanted;
  }

  private async store(account: string, reading: Reading): Promise<WireRecord[]> {
    const { resource, services } = this;
    const records = await withoutUnchanged(services.db, resource, account, reading);
    const ids =
      records.length === 0
        ? new Set()
        : await this.write(
            (trx) =>
              storeReading(trx, resource, account, { ...reading, records, now: services.now() }),
            account,
          );
    return records.filter(({ id }) => ids.has(id));
  }
}
