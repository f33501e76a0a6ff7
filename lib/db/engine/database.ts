// All that differs between SQLite and PostgreSQL. Everywhere else one set of queries serves both:
// times are epoch milliseconds, booleans 0 and 1, JSON is text, and text sorts in byte order.
import { Socket } from "node:net";
import {
  CompiledQuery,
  Kysely,
  PostgresAdapter,
  PostgresDialect,
  PostgresDriver,
  PostgresQueryCompiler,
  sql,
  SqliteAdapter,
  SqliteDialect,
  SqliteQueryCompiler,
  type DatabaseConnection,
  type Dialect,
  type DialectAdapter,
  type LogEvent,
  type RawBuilder,
  type Transaction as KyselyTransaction,
} from "kysely";
import pg from "pg";
import type { Engine } from "@/lib/db/engines";
import type { Tables } from "@/lib/db/tables";
import { systemCodeOf } from "@/lib/model/problem";
import { MINUTE, SECOND } from "@/lib/model/time/time";
import { Checkpointer } from "./checkpointer";
import { openSqlite } from "./open-sqlite";
import { PostgresReader, SqliteReader, type Reader } from "./reader";
import { SharedFlags } from "./shared-flags";
import { MAX_LOCK_WAIT, FairSqliteDriver } from "./sqlite-driver";

/** The database, or a transaction on it. */
export type Db = Kysely<Tables>;

/** For code that is right only inside a transaction. `inTransaction` hands one out. */
export type Transaction = KyselyTransaction<Tables>;

/** Services or a context whose `db` is a transaction. */
export type Transacting<Given> = Given & { db: Transaction };

interface Server {
  url: string;
  /** The most that are open at once. */
  connections?: number;
  /** How long a statement may wait for one of them. */
  maxWaitMs?: number;
}

interface File {
  file: string;
  cacheMb?: number;
  /** Keeps each statement's undo log in memory, and with it large sorts, as of a migration. */
  writesInBulk?: boolean;
}

export type DatabaseLocation = File | Server;

/** A broken network does not close connections, so each side needs its own timeout. */
export interface Timeouts {
  /** How long Parapet waits for PostgreSQL to respond. 0 means no limit. */
  withDatabase: number;
  /** How long PostgreSQL keeps the locks of a transaction whose server has gone silent. */
  withServer: number;
}

/** The first is longer, so that a query waiting for a dead server's lock outlasts that lock. */
export const DEFAULT_TIMEOUTS: Timeouts = { withDatabase: 20 * SECOND, withServer: 10 * SECOND };

/** For a migration, a backup or a restore, in which one statement may take any time. */
export const LONG_TIMEOUTS: Timeouts = { withDatabase: 0, withServer: 5 * MINUTE };

/** PostgreSQL refuses a NUL, and SQLite would end a `LIKE` at it. */
export function withoutNul(value: unknown): unknown {
  return typeof value === "string" && value.includes("\0")
    ? value.replaceAll("\0", "\uFFFD")
    : value;
}

/** Kept on Kysely's adapter, which a database shares with its transactions. */
interface Attachments {
  reader: Reader;
  engine: Engine;
  flags: SharedFlags;
}

function sqliteDialect({ file, cacheMb = 64, writesInBulk }: File, flags: SharedFlags): Dialect {
  const opened = openSqlite(file, { timeout: MAX_LOCK_WAIT });
  for (const pragma of [
    "journal_mode = WAL",
    "synchronous = FULL",
    "foreign_keys = ON",
    `cache_size = -${cacheMb * 1024}`,
    `temp_store = ${writesInBulk ? "memory" : "default"}`,
  ]) {
    opened.pragma(pragma);
  }
  const reader = new SqliteReader(file);
  const checkpointer = new Checkpointer(opened, reader.threads);
  class Driver extends FairSqliteDriver {
    override async destroy(): Promise<void> {
      await reader.close();
      await super.destroy();
    }
  }
  class Compiler extends SqliteQueryCompiler {
    protected override addParameter(value: unknown): void {
      super.addParameter(withoutNul(value));
    }
  }
  return Object.assign(new SqliteDialect({ database: opened }), {
    createAdapter: () => Object.assign(new SqliteAdapter(), { reader, engine: "sqlite", flags }),
    createDriver: () => new Driver(opened, flags, () => checkpointer.afterCommit()),
    createQueryCompiler: () => new Compiler(),
  });
}

function postgresDialect(
  { url, connections = 10, maxWaitMs = 5 * SECOND }: Server,
  { withDatabase, withServer }: Timeouts,
  flags: SharedFlags,
): Dialect {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  types.setTypeParser(pg.types.builtins.NUMERIC, Number);
  const pool = new pg.Pool({
    connectionString: url,
    max: connections,
    types,
    connectionTimeoutMillis: maxWaitMs,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10 * SECOND,
  });
  // A lost connection already fails its query. Without a listener, the event would also crash the
  // process.
  pool.on("error", () => undefined);
  pool.on("connect", (client) => {
    client.on("error", () => undefined);
    // The driver's own `query_timeout` would put the dead connection back into the pool.
    const { stream } = client.connection;
    if (stream instanceof Socket) stream.setTimeout(withDatabase, () => stream.destroy());
  });
  const onCreateConnection = async (connection: DatabaseConnection): Promise<void> => {
    const settings = [
      `set idle_in_transaction_session_timeout = ${withServer}`,
      // Compiling a search of many terms takes longer than running it, and cannot be cancelled.
      "set jit = off",
      // The default is for spinning disks, and has a search's facets read the terms of all incidents.
      `select set_config(name, '1.1', false) from pg_settings
        where name = 'random_page_cost' and source = 'default'`,
    ];
    await connection.executeQuery(CompiledQuery.raw(settings.join(";")));
  };
  class Compiler extends PostgresQueryCompiler {
    protected override addParameter(value: unknown): void {
      super.addParameter(withoutNul(value));
    }
  }
  class Driver extends PostgresDriver {
    // This fails only on a lost connection, which has rolled back too. The first error says why.
    override async rollbackTransaction(
      connection: Parameters<PostgresDriver["rollbackTransaction"]>[0],
    ): Promise<void> {
      await super.rollbackTransaction(connection).catch(() => undefined);
    }
  }
  const reader = new PostgresReader(connections);
  return Object.assign(new PostgresDialect({ pool, onCreateConnection }), {
    createAdapter: () =>
      Object.assign(new PostgresAdapter(), { reader, engine: "postgres", flags }),
    createDriver: () => new Driver({ pool, onCreateConnection }),
    createQueryCompiler: () => new Compiler(),
  });
}

export function connect(
  location: DatabaseLocation,
  timeouts: Timeouts = DEFAULT_TIMEOUTS,
  flags: SharedFlags = new SharedFlags(),
): Db {
  const dialect =
    "url" in location ? postgresDialect(location, timeouts, flags) : sqliteDialect(location, flags);
  const log = (event: LogEvent): void => {
    if (event.level === "error" && isDiskFull(event.error)) flags.set("diskWasFull", true);
  };
  return new Kysely({ dialect, log });
}

export function isPostgres(db: Db): boolean {
  return attachmentsOf(db).engine === "postgres";
}

function hasAttachments(adapter: DialectAdapter): adapter is DialectAdapter & Attachments {
  return "reader" in adapter;
}

export function attachmentsOf(db: Db): Attachments {
  const { adapter } = db.getExecutor();
  if (!hasAttachments(adapter)) throw new Error("This database was not opened by `connect`");
  return adapter;
}

export async function hasTable(db: Db, name: string): Promise<boolean> {
  const query = isPostgres(db)
    ? sql`select 1 where to_regclass(quote_ident(${name})) is not null`
    : sql`select 1 from sqlite_master where name = ${name}`;
  return (await query.execute(db)).rows.length > 0;
}

export function textType(db: Db): RawBuilder<unknown> {
  return isPostgres(db) ? sql`text collate "C"` : sql`text`;
}

/** A `select` of any number of rows of text, from one parameter. */
export function jsonRows(
  db: Db,
  columns: readonly string[],
  rows: readonly (readonly string[])[],
): RawBuilder<unknown> {
  const json = JSON.stringify(rows);
  const collation = isPostgres(db) ? sql`collate "C"` : sql``;
  const cells = columns.map(
    (name, index) => sql`(value ->> ${sql.lit(index)}) ${collation} as ${sql.id(name)}`,
  );
  const from = isPostgres(db) ? sql`jsonb_array_elements(${json})` : sql`json_each(${json})`;
  return sql`select ${sql.join(cells)} from ${from}`;
}

/**
 * A join that looks each row so far up by an index. Given an equality and a range, PostgreSQL may
 * otherwise hash the one and test the other on every pair.
 */
export function lookUp(
  db: Db,
  table: keyof Tables,
  alias: string,
  on: RawBuilder<unknown>,
): RawBuilder<unknown> {
  const aliased = sql`${sql.table(table)} as ${sql.id(alias)}`;
  return isPostgres(db)
    ? sql`cross join lateral (select * from ${aliased} where ${on} offset 0) as ${sql.id(alias)}`
    : sql`cross join ${aliased} on ${on}`;
}

/** `skip locked` for a `select` on PostgreSQL. Empty on SQLite, which has no row locks. */
export function skipLocked(db: Db): RawBuilder<unknown> {
  return isPostgres(db) ? sql`for update skip locked` : sql``;
}

const DEADLOCK = "40P01";

const isTransaction = (db: Db): db is Transaction => db.isTransaction;

const lastSteps = new WeakMap<Transaction, (() => Promise<void>)[]>();

/** Runs `step` once the outermost `inTransaction` has done its work. */
export function beforeCommit(trx: Transaction, step: () => Promise<void>): void {
  const steps = lastSteps.get(trx);
  if (!steps) throw new Error("This transaction was not begun by `inTransaction`");
  steps.push(step);
}

/**
 * Runs a transaction while no other one holds the same lock, on any server. Use only `trx` inside
 * it, because it holds SQLite's one connection that writes, and never call the upstream from it.
 * If PostgreSQL undoes it to end a deadlock, it is run once more.
 */
export async function inTransaction<Result>(
  db: Db,
  lock: string,
  work: (trx: Transaction) => Promise<Result>,
): Promise<Result> {
  const locked = async (trx: Transaction): Promise<Result> => {
    if (isPostgres(db)) await sql`select pg_advisory_xact_lock(hashtext(${lock}))`.execute(trx);
    return work(trx);
  };
  if (isTransaction(db)) return locked(db);
  const attempt = (): Promise<Result> =>
    db.transaction().execute(async (trx) => {
      const steps: (() => Promise<void>)[] = [];
      lastSteps.set(trx, steps);
      const result = await locked(trx);
      for (const step of steps) await step();
      return result;
    });
  return attempt().catch((error: unknown) => {
    if (systemCodeOf(error) === DEADLOCK) return attempt();
    throw error;
  });
}

/** A quota or a limit on file size shows in SQLite as a write that failed. */
export function isDiskFull(error: unknown): boolean {
  return /^(53100|SQLITE_FULL|SQLITE_IOERR_(WRITE|FSYNC|SHMSIZE))$/.test(systemCodeOf(error) ?? "");
}

/** Whether an error means that the database is unavailable, as opposed to a bad query. */
export function isOutage(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const code = systemCodeOf(error) ?? "";
  return (
    /^(E(?!RR_)[A-Z_]{3,}$|08|53|57P|55000|25P03|25006|SQLITE_(BUSY|FULL|IOERR|CANTOPEN))/.test(
      code,
    ) ||
    /Connection terminated|timeout exceeded when trying to connect|not queryable/.test(
      error.message,
    )
  );
}
