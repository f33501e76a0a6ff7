import type Sqlite from "better-sqlite3";
import { task } from "@/lib/threads/task";
import { openSqlite } from "./open-sqlite";
import { STOP_POINT } from "./stop-point";

interface Read {
  file: string;
  sql: string;
  parameters: readonly unknown[];
  /** Shared with the thread that asked, which sets it to 1 to stop the statement. */
  stopFlag: Int32Array;
}

/** For one row in 64, since a call into JavaScript costs more than most rows do. */
const CHECK = "case when random() & 63 then 1 else still_wanted() end";

/** A pool serves one file, so a thread needs one connection. */
let database: Sqlite.Database | undefined;
let currentFlag: Int32Array;

function stillWanted(): 1 {
  if (Atomics.load(currentFlag, 0) === 1) throw new Error("The statement was stopped");
  return 1;
}

function open(file: string): Sqlite.Database {
  const opened = openSqlite(file, { fileMustExist: true, readonly: true, timeout: 10_000 });
  // Any write empties it, so it need only hold one search's matches, for its page, total and facets.
  opened.pragma("cache_size = -16384");
  return opened.function("still_wanted", stillWanted);
}

export default task(({ file, sql, parameters, stopFlag }: Read): unknown[] => {
  currentFlag = stopFlag;
  stillWanted();
  database ??= open(file);
  return database.prepare(sql.replaceAll(STOP_POINT, CHECK)).all(parameters);
});
