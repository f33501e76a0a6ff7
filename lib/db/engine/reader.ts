// How each engine runs a potentially slow read, and cancels it.
import { setTimeout as delay } from "node:timers/promises";
import { CompiledQuery, sql, type DatabaseConnection, type Kysely } from "kysely";
import type { Tables } from "@/lib/db/tables";
import { limits } from "@/lib/model/limits";
import { FairQueue } from "@/lib/threads/fair-queue";
import { ThreadPool, type WorkerFile } from "@/lib/threads/thread-pool";
import type read from "./read.worker";

export interface Reader {
  queue: FairQueue;
  /** Settles only once the statement has really stopped in the database. */
  read<Row>(query: CompiledQuery<Row>, stop: AbortSignal, db: Kysely<Tables>): Promise<Row[]>;
}

/** One person never gets every slot, unless there is only one. */
function queueOf(places: number): FairQueue {
  const each = Math.max(1, Math.min(limits.searchesAtOnce, places - 1));
  return new FairQueue({ inAll: places, each });
}

const SQLITE_READERS = limits.searchesAtOnce + 2;
const worker: WorkerFile<typeof read> = { name: "read" };

/** SQLite runs on the event loop, where one person's search would hold up everyone's requests. */
export class SqliteReader implements Reader {
  readonly queue = queueOf(SQLITE_READERS);
  /** With one more for checkpoints. */
  readonly threads = new ThreadPool(SQLITE_READERS + 1);
  private readonly underWay = new Set<() => void>();

  constructor(private readonly file: string) {}

  async read<Row>(query: CompiledQuery<Row>, stop: AbortSignal): Promise<Row[]> {
    const stopFlag = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
    const raiseFlag = (): void => void Atomics.store(stopFlag, 0, 1);
    const input = { file: this.file, sql: query.sql, parameters: query.parameters, stopFlag };
    stop.addEventListener("abort", raiseFlag);
    this.underWay.add(raiseFlag);
    try {
      // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- the query's own rows
      return (await this.threads.run(worker, input)) as Row[];
    } finally {
      stop.removeEventListener("abort", raiseFlag);
      this.underWay.delete(raiseFlag);
    }
  }

  /** Stops statements first, because a thread that is ended inside SQLite can end the process. */
  close(): Promise<void> {
    for (const raiseFlag of this.underWay) raiseFlag();
    return this.threads.close();
  }
}

const CANCEL_AGAIN_MS = 100;

export class PostgresReader implements Reader {
  readonly queue: FairQueue;
  private readonly pids = new WeakMap<DatabaseConnection, number | undefined>();

  /** The other connections stay free for writes and sign-ins. */
  constructor(connections: number) {
    this.queue = queueOf(Math.ceil(connections / 2));
  }

  read<Row>(query: CompiledQuery<Row>, stop: AbortSignal, db: Kysely<Tables>): Promise<Row[]> {
    return db.getExecutor().provideConnection(async (connection) => {
      const pid = this.pids.get(connection) ?? (await pidOf(connection));
      this.pids.set(connection, pid);
      stop.throwIfAborted();
      const ended = new AbortController();
      let cancelling: Promise<void> | undefined;
      const cancel = (): void => {
        cancelling = cancelUntil(ended.signal, db, pid);
      };
      stop.addEventListener("abort", cancel);
      try {
        return (await connection.executeQuery<Row>(query)).rows;
      } finally {
        stop.removeEventListener("abort", cancel);
        ended.abort();
        // Wait for a pending cancel, or it could hit the next query on this connection.
        await cancelling;
      }
    });
  }
}

async function pidOf(connection: DatabaseConnection): Promise<number | undefined> {
  const query = CompiledQuery.raw("select pg_backend_pid() as pid");
  return (await connection.executeQuery<{ pid: number }>(query)).rows[0]?.pid;
}

/** Repeats, because PostgreSQL ignores a cancel that arrives before the statement does. */
async function cancelUntil(
  ended: AbortSignal,
  db: Kysely<Tables>,
  pid: number | undefined,
): Promise<void> {
  while (!ended.aborted) {
    await sql`select pg_cancel_backend(${pid})`.execute(db).catch(() => undefined);
    await delay(CANCEL_AGAIN_MS, undefined, { signal: ended }).catch(() => undefined);
  }
}
