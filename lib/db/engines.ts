// All that differs between SQLite and PostgreSQL. Everywhere else one set of queries serves both:
// times are epoch milliseconds, booleans 0 and 1, JSON is text, and text sorts in byte order.
import Sqlite from "better-sqlite3";
import {
  CompiledQuery,
  Kysely,
  PostgresDialect,
  PostgresQueryCompiler,
  sql,
  SqliteDialect,
  SqliteDriver,
  SqliteQueryCompiler,
  type DatabaseConnection,
  type Dialect,
  type RawBuilder,
  type SqliteDatabase,
} from "kysely";
import pg from "pg";
import { SECOND } from "@/lib/model/time";
import type { Tables } from "./tables";

/** The database, or a transaction on it. */
export type Db = Kysely<Tables>;

export type DatabaseLocation = { file: string } | { url: string };

/** PostgreSQL refuses a NUL, and SQLite would end a `LIKE` at it. */
function withoutNul(value: unknown): unknown {
  return typeof value === "string" ? value.replaceAll("\0", "\uFFFD") : value;
}

const STATEMENTS_KEPT = 500;

/** Kysely prepares each statement anew, which takes longer than running most of them. */
function keepingStatements(database: Sqlite.Database): SqliteDatabase {
  const kept = new Map<string, Sqlite.Statement>();
  return {
    close: () => database.close(),
    prepare(text) {
      const statement = kept.get(text) ?? database.prepare(text);
      kept.delete(text);
      kept.set(text, statement);
      const [leastRecent = ""] = kept.keys();
      if (kept.size > STATEMENTS_KEPT) kept.delete(leastRecent);
      return statement;
    },
  };
}

function sqliteDialect(file: string): Dialect {
  const opened = new Sqlite(file, { timeout: 10 * SECOND });
  for (const pragma of ["journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"]) {
    opened.pragma(pragma);
  }
  const database = keepingStatements(opened);
  class Driver extends SqliteDriver {
    // A deferred transaction fails at once, without waiting, if another process wrote first.
    override async beginTransaction(connection: DatabaseConnection): Promise<void> {
      await connection.executeQuery(CompiledQuery.raw("begin immediate"));
    }
  }
  class Compiler extends SqliteQueryCompiler {
    protected override addParameter(value: unknown): void {
      super.addParameter(withoutNul(value));
    }
  }
  return Object.assign(new SqliteDialect({ database }), {
    createDriver: () => new Driver({ database }),
    createQueryCompiler: () => new Compiler(),
  });
}

function postgresDialect(url: string): Dialect {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  types.setTypeParser(pg.types.builtins.NUMERIC, Number);
  const pool = new pg.Pool({ connectionString: url, types, connectionTimeoutMillis: 5 * SECOND });
  // A lost connection fails the query that is using it. Unheard, it would also end the process.
  pool.on("error", () => undefined);
  pool.on("connect", (client) => client.on("error", () => undefined));
  class Compiler extends PostgresQueryCompiler {
    protected override addParameter(value: unknown): void {
      super.addParameter(withoutNul(value));
    }
  }
  return Object.assign(new PostgresDialect({ pool }), {
    createQueryCompiler: () => new Compiler(),
  });
}

export function connect(location: DatabaseLocation): Db {
  const dialect = "url" in location ? postgresDialect(location.url) : sqliteDialect(location.file);
  return new Kysely({ dialect });
}

export function isPostgres(db: Db): boolean {
  // Routes load their own copy of Kysely, so the class of the adapter cannot be asked.
  return db.getExecutor().adapter.supportsTransactionalDdl;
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

/**
 * Runs a transaction while no other one holds the same lock, on any server. Use only `trx` inside
 * it, because SQLite has one connection, and never call the upstream from it.
 */
export async function inTransaction<Result>(
  db: Db,
  lock: string,
  work: (trx: Db) => Promise<Result>,
): Promise<Result> {
  const locked = async (trx: Db): Promise<Result> => {
    if (isPostgres(db)) await sql`select pg_advisory_xact_lock(hashtext(${lock}))`.execute(trx);
    return work(trx);
  };
  return db.isTransaction ? locked(db) : db.transaction().execute(locked);
}

/** Whether an error means that the database is away, and not that a query is wrong. */
export function isOutage(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const code = "code" in error ? String(error.code) : "";
  return (
    /^(E(?!RR_)[A-Z_]{3,}$|08|53|57P|55000|SQLITE_(BUSY|FULL|IOERR|CANTOPEN))/.test(code) ||
    /Connection terminated|timeout exceeded when trying to connect|not queryable/.test(
      error.message,
    )
  );
}
