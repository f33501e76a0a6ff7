import { logState, readActivity } from "@/lib/db/activity/activity";
import { settledResources } from "@/lib/db/activity/backfill";
import {
  latestPositions,
  nextPosition,
  saveCursor,
  setAside,
  storedCursors,
  type Cursor,
} from "@/lib/db/activity/cursors";
import { accountsIn } from "@/lib/db/connections/connections";
import { inTransaction, isOutage, type Db, type Transaction } from "@/lib/db/engine/database";
import { ageOf, SECOND } from "@/lib/model/time/time";
import type { Services } from "@/lib/server/core/services";
import { serviceOf } from "@/lib/server/core/sync/resource";
import type { Consumer } from "./consumer";

const BATCH_SIZE = 100;
const MAX_ATTEMPTS = 3;
const RETRY_AFTER = SECOND;

/** A consumer that is behind in an account, and the position that it may go up to. */
export interface Backlog {
  consumer: Consumer;
  cursor: Cursor;
  through: number;
}

/** The live entries, or the backfill, and the consumers that take them. */
export class Lane {
  readonly consumers: readonly Consumer[];

  constructor(
    private readonly services: Pick<Services, "db" | "now" | "log">,
    consumers: readonly Consumer[],
    readonly backfill: Cursor["backfill"],
  ) {
    this.consumers = consumers.filter(({ backfillAfter }) => !backfill || backfillAfter);
  }

  /** `isWaiting`: some backlog is left out, because it awaits a retry or a full pass. */
  async backlogs(): Promise<{ ready: Backlog[]; isWaiting: boolean }> {
    const { db, now } = this.services;
    const { restoredThrough } = await logState(db);
    const stored = await storedCursors(db, this.backfill);
    const cursors = new Map(
      stored.map((cursor) => [`${cursor.consumer} ${cursor.account}`, cursor]),
    );
    const all: Backlog[] = [];
    for (const { account, latest } of await latestPositions(db, this.backfill)) {
      let through = latest ?? 0;
      for (const consumer of this.consumers) {
        const found = cursors.get(`${consumer.name} ${account}`);
        const cursor = this.resumed(consumer, account, found, restoredThrough);
        if (cursor.position < through) all.push({ consumer, cursor, through });
        through = Math.min(through, cursor.position);
      }
    }
    const due = all.filter(
      ({ cursor: { failedAt } }) => failedAt === null || ageOf(failedAt, now()) >= RETRY_AFTER,
    );
    const ready = this.backfill ? await withSettledMirror(db, due) : due;
    return { ready, isWaiting: ready.length < all.length };
  }

  /** Has the consumer handle one batch. If that fails, it goes one by one to find the cause. */
  async advance(backlog: Backlog): Promise<void> {
    const failed = (error: unknown): false => {
      if (isOutage(error)) throw error;
      return false;
    };
    const isRetry = backlog.cursor.failures > 0;
    if (!isRetry && (await this.handle(backlog, BATCH_SIZE).then(() => true, failed))) return;

    let { cursor } = backlog;
    for (let count = 0; count < BATCH_SIZE && cursor.position < backlog.through; count += 1) {
      try {
        cursor = await this.handle({ ...backlog, cursor }, 1);
      } catch (error) {
        if (isOutage(error)) throw error;
        return this.noteFailure({ ...backlog, cursor }, error);
      }
      if (isRetry) return;
    }
  }

  private resumed(
    { name: consumer, backfillAfter }: Consumer,
    account: string,
    stored: Cursor | undefined,
    restoredThrough: number,
  ): Cursor {
    const position = backfillAfter ? 0 : restoredThrough;
    if (stored && stored.position >= position) return stored;
    return { consumer, account, backfill: this.backfill, position, failures: 0, failedAt: null };
  }

  /** Does nothing if another server has moved the cursor. Returns where it is afterwards. */
  private moveCursor(
    { consumer, cursor }: Backlog,
    work: (trx: Transaction) => Promise<Partial<Cursor>>,
  ): Promise<Cursor> {
    const { account } = cursor;
    return inTransaction(this.services.db, `activity:${consumer.name}:${account}`, async (trx) => {
      const all = await storedCursors(trx, this.backfill, account);
      const stored = all.find((one) => one.consumer === consumer.name);
      if (stored && stored.position > cursor.position) return stored;
      const moved = { ...cursor, failures: 0, failedAt: null, ...(await work(trx)) };
      await saveCursor(trx, moved);
      return moved;
    });
  }

  private handle(backlog: Backlog, limit: number): Promise<Cursor> {
    const { consumer, cursor, through } = backlog;
    return this.moveCursor(backlog, async (trx) => {
      const range = { after: cursor.position, through, limit, backfill: this.backfill };
      const entries = await readActivity(trx, { scope: [cursor.account], ...range });
      await consumer.handle(trx, cursor.account, entries);
      return { position: entries.at(-1)?.position ?? through };
    });
  }

  private async noteFailure(backlog: Backlog, error: unknown): Promise<void> {
    const { db, now, log } = this.services;
    const { consumer, account } = backlog.cursor;
    const failures = backlog.cursor.failures + 1;
    const position = (await nextPosition(db, backlog.cursor)) ?? backlog.through;
    log.error({ err: error, consumer, account, position }, "An activity entry was not handled");
    await this.moveCursor(backlog, async (trx) => {
      if (failures < MAX_ATTEMPTS) return { failures, failedAt: now() };
      await setAside(trx, { consumer, position, account, setAsideAt: now() });
      return { position };
    });
  }
}

interface Wait {
  consumer: Pick<Consumer, "name" | "backfillAfter">;
  cursor: Pick<Cursor, "account">;
}

async function withSettledMirror<One extends Wait>(db: Db, backlogs: One[]): Promise<One[]> {
  if (backlogs.length === 0) return [];
  const ids = backlogs.map(({ cursor }) => cursor.account);
  const accounts = new Map((await accountsIn(db, ids)).map((account) => [account.id, account]));
  const settled = new Set(
    (await settledResources(db, ids)).map(({ account, resource }) => `${resource} ${account}`),
  );
  return backlogs.filter(({ consumer, cursor: { account } }) =>
    consumer.backfillAfter?.every(
      (resource) =>
        settled.has(`${resource.name} ${account}`) ||
        accounts.get(account)?.[serviceOf(resource)] === 0,
    ),
  );
}

/** Whether what the consumer waits for has been read whole, and it has handled all the backfill. */
export async function hasHadBackfill(
  db: Db,
  consumer: Wait["consumer"],
  account: string,
): Promise<boolean> {
  if ((await withSettledMirror(db, [{ consumer, cursor: { account } }])).length === 0) return false;
  const cursors = await storedCursors(db, 1, account);
  const position = cursors.find((one) => one.consumer === consumer.name)?.position ?? 0;
  return (await nextPosition(db, { account, backfill: 1, position })) === null;
}
