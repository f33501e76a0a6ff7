// SQLite allows one writer at a time. Its busy timeout blocks the thread and favours the last
// writer. With this driver a writer waits on a timer, reads continue meanwhile, and threads take
// turns.
import { setTimeout as delay } from "node:timers/promises";
import type Sqlite from "better-sqlite3";
import {
  CompiledQuery,
  SqliteDriver,
  type DatabaseConnection,
  type QueryResult,
  type SqliteDatabase,
} from "kysely";
import { LRUCache } from "lru-cache";
import PQueue from "p-queue";
import { systemCodeOf } from "@/lib/model/problem";
import { SECOND } from "@/lib/model/time/time";
import type { SharedFlags } from "./shared-flags";

export const MAX_LOCK_WAIT = 10 * SECOND;
const RETRY_MS = 1;
/** Bounded, because the thread that asked for its turn may be busy, or dead. */
const MAX_YIELD_MS = 20;
const STATEMENTS_KEPT = 500;

/** One user of the connection. It keeps others out only during a statement or a transaction. */
class Session implements DatabaseConnection {
  /** Set while its transaction is open. */
  locked: DatabaseConnection | undefined;

  constructor(private readonly driver: FairSqliteDriver) {}

  executeQuery<Row>(query: CompiledQuery): Promise<QueryResult<Row>> {
    return this.driver.execute(this, query);
  }

  streamQuery(): never {
    throw new Error("A stream would hold SQLite's connection. Read in pages");
  }
}

export class FairSqliteDriver extends SqliteDriver {
  private readonly writers = new PQueue({ concurrency: 1 });
  private readonly prepare: (text: string) => Sqlite.Statement;

  constructor(
    private readonly database: Sqlite.Database,
    private readonly flags: SharedFlags,
    /** Runs while the connection is still locked, so before the next transaction can begin. */
    private readonly afterCommit: () => void,
  ) {
    // Kysely prepares each statement again, which takes longer than running most of them.
    const statements = new LRUCache<string, Sqlite.Statement>({
      max: STATEMENTS_KEPT,
      memoMethod: (text) => database.prepare(text),
    });
    const keepingStatements: SqliteDatabase = {
      close: () => database.close(),
      // From this Kysely learns that SQLite has undone a transaction by itself, as on a full disk.
      get inTransaction() {
        return database.inTransaction;
      },
      prepare: (text) => statements.memo(text),
    };
    super({ database: keepingStatements });
    this.prepare = (text) => statements.memo(text);
    database.pragma("busy_timeout = 0");
  }

  override acquireConnection(): Promise<DatabaseConnection> {
    return Promise.resolve(new Session(this));
  }

  override async releaseConnection(session?: DatabaseConnection): Promise<void> {
    if (session instanceof Session && session.locked) await super.releaseConnection();
  }

  // A deferred transaction fails at once, without waiting, if another connection wrote first.
  override async beginTransaction(session: DatabaseConnection): Promise<void> {
    await session.executeQuery(CompiledQuery.raw("begin immediate"));
  }

  // SQLite may have rolled back already, and the resulting error would hide the real cause.
  override async rollbackTransaction(session: DatabaseConnection): Promise<void> {
    if (session instanceof Session && session.locked) await super.rollbackTransaction(session);
  }

  async execute<Row>(session: Session, query: CompiledQuery): Promise<QueryResult<Row>> {
    const attempt = (): Promise<QueryResult<Row>> => this.attempt(session, query);
    if (session.locked) return attempt();
    const deadline = performance.now() + MAX_LOCK_WAIT;
    if (this.prepare(query.sql).readonly) return this.untilUnlocked(attempt, deadline);
    return this.writers.add(async () => {
      const courtesyEnds = performance.now() + MAX_YIELD_MS;
      while (this.flags.get("writerIsWaiting") && performance.now() < courtesyEnds)
        await delay(RETRY_MS);
      return this.untilUnlocked(attempt, deadline).finally(() =>
        this.flags.set("writerIsWaiting", false),
      );
    });
  }

  private async untilUnlocked<Result>(
    attempt: () => Promise<Result>,
    deadline: number,
  ): Promise<Result> {
    for (;;) {
      try {
        return await attempt();
      } catch (error) {
        const isLocked = systemCodeOf(error)?.startsWith("SQLITE_BUSY");
        if (!isLocked || performance.now() > deadline) throw error;
        this.flags.set("writerIsWaiting", true);
        await delay(RETRY_MS);
      }
    }
  }

  private async attempt<Row>(session: Session, query: CompiledQuery): Promise<QueryResult<Row>> {
    const connection = session.locked ?? (await super.acquireConnection());
    try {
      const result = await connection.executeQuery<Row>(query);
      if (query.sql === "commit") this.afterCommit();
      return result;
    } finally {
      session.locked = this.database.inTransaction ? connection : undefined;
      if (!session.locked) await super.releaseConnection();
    }
  }
}
