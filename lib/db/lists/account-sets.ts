// For records that have a set of accounts, such as rules, and show only to those who reach them all.
import { sql } from "kysely";
import { insertAll } from "@/lib/db/engine/bulk-writes";
import { withinScope } from "@/lib/db/engine/columns";
import type { Transaction } from "@/lib/db/engine/database";
import { soleAccount, type AccountScope } from "@/lib/model/people/people";
import type { CoveredAccounts, Predicate } from "./source";

const EVERY_ACCOUNT = "*";

/** `table` has a row for each account of a record, unless the record has all. */
export class AccountSets {
  constructor(private readonly table: "ruleAccounts" | "watchlistAccounts" | "shiftNoteAccounts") {}

  /** For the record's own `account`. */
  column(accounts: AccountScope): string {
    return accounts === "all" ? EVERY_ACCOUNT : (soleAccount(accounts) ?? "");
  }

  async save(trx: Transaction, id: string, accounts: AccountScope): Promise<void> {
    await trx.deleteFrom(this.table).where("id", "=", id).execute();
    if (accounts !== "all")
      await insertAll(
        trx,
        this.table,
        accounts.map((account) => ({ id, account })),
      );
  }

  /** Inside `test`, `account` is each account of the record `alias` in turn. */
  hasSome(test: Predicate, alias: string = "listed"): Predicate {
    const record = sql.id(alias);
    return sql`(${record}.account = ${EVERY_ACCOUNT}
      or exists (select 1 from ${sql.table(this.table)} as own where own.id = ${record}.id and ${test}))`;
  }

  visible({ scope, only }: CoveredAccounts): Predicate {
    const reachesAll =
      scope === "all" ? sql`true` : sql`not ${this.hasSome(sql`not ${withinScope(scope)}`)}`;
    return sql`${reachesAll} and ${only === undefined ? sql`true` : this.hasSome(withinScope([only]))}`;
  }
}
