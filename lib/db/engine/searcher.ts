import { sql, type CompiledQuery, type Expression, type SqlBool } from "kysely";
import { limits } from "@/lib/model/limits";
import { problem, type Problem } from "@/lib/model/problem";
import { SECOND } from "@/lib/model/time/time";
import { TimeLimit, type Caller } from "@/lib/threads/time-limit";
import { attachmentsOf, type Db } from "./database";
import { STOP_POINT } from "./stop-point";

export const stopPoint: Expression<SqlBool> = sql.raw(STOP_POINT);

/** Calls `start` when the statement may run. `start` runs it, or finds its rows some other way. */
export type Admission<Row> = <Rows>(
  start: (read: () => Promise<Row[]>) => Promise<Rows>,
) => Promise<Rows>;

function tooSlow(): Problem {
  const advice = "Use fewer words or wildcards, or choose one account.";
  return problem(422, `The search was stopped after ${limits.searchSeconds} s. ${advice}`);
}

/**
 * Runs the potentially slow statements of one search without blocking other requests. Each waits
 * for a slot in its caller's share, and together they have one time limit.
 */
export class Searcher {
  private readonly limit: TimeLimit;

  constructor(
    readonly db: Db,
    caller: Caller,
    maxMs: number = limits.searchSeconds * SECOND,
  ) {
    this.limit = new TimeLimit(caller, maxMs, tooSlow);
  }

  read<Row>(query: CompiledQuery<Row>): Promise<Row[]> {
    return this.queued(query)((read) => read());
  }

  queued<Row>(query: CompiledQuery<Row>): Admission<Row> {
    // Another connection would not see what a transaction has written.
    if (this.db.isTransaction) return this.atOnce(query);
    const { reader } = attachmentsOf(this.db);
    return (start) =>
      this.limit.run(reader.queue, (stop) => start(() => reader.read(query, stop, this.db)));
  }

  /** For a statement that is known to be quick. */
  atOnce<Row>(query: CompiledQuery<Row>): Admission<Row> {
    return (start) => start(async () => (await this.db.executeQuery(query)).rows);
  }

  /** Restarts the time limit, as for the next page of an export. */
  renew(): void {
    this.limit.renew();
  }
}
