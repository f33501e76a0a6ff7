import { accountsIn, connectionRows, type LinkedAccount } from "@/lib/db/connections/connections";
import type { Db } from "@/lib/db/engine/database";
import type { Account } from "@/lib/model/connections/account";
import { consoleUrlOf } from "@/lib/model/connections/vendor-console";
import type { RecordKey } from "@/lib/model/lists/list";
import { canAccess, type AccountScope } from "@/lib/model/people/people";
import { problem, type Problem } from "@/lib/model/problem";

/** The same error whether the account does not exist or the person cannot access it. */
export function noSuchAccount(account: string): Problem {
  return problem(404, `There is no account "${account.slice(0, 128)}" that you may reach.`);
}

export function narrowed(scope: AccountScope, account: string | undefined): AccountScope {
  if (account === undefined) return scope;
  if (!canAccess(scope, account)) throw noSuchAccount(account);
  return [account];
}

/** The connected accounts that are switched on, within a scope, or the one of them that is asked for. */
export async function reachableAccounts(
  db: Db,
  scope: AccountScope,
  only?: string,
): Promise<{ accounts: Account[]; rows: LinkedAccount[]; scope: AccountScope }> {
  const wanted = narrowed(scope, only);
  const known = await accountsIn(db, wanted);
  const rows = known.filter(({ through, enabled }) => through !== null && enabled);
  const accounts = rows.map(({ id, name }) => ({ id, name }));
  if (only !== undefined && accounts.length === 0) throw noSuchAccount(only);
  const everything = wanted === "all" && accounts.length === known.length;
  return { accounts, rows, scope: everything ? "all" : accounts.map(({ id }) => id) };
}

/** For what is saved with a set of accounts. For someone limited, "all" is theirs, so it cannot grow with their rights. */
export async function scopeOf(
  { db, actor }: { db: Db; actor: { scope: AccountScope } },
  accounts: AccountScope,
): Promise<AccountScope> {
  const known = new Set((await accountsIn(db, actor.scope)).map(({ id }) => id));
  const stranger = accounts === "all" ? undefined : accounts.find((id) => !known.has(id));
  if (stranger !== undefined) throw noSuchAccount(stranger);
  const wanted = accounts === "all" ? actor.scope : accounts;
  return wanted === "all" ? wanted : [...new Set(wanted)].sort();
}

/** By account id. An account whose console is not known is left out. */
export async function consoleUrlsOf(
  db: Db,
  accounts: readonly LinkedAccount[],
): Promise<Record<string, string>> {
  const urls: Record<string, string> = {};
  for (const connection of await connectionRows(db)) {
    const url = consoleUrlOf(connection.url);
    if (url === null) continue;
    for (const { id, connectionId } of accounts) if (connectionId === connection.id) urls[id] = url;
  }
  return urls;
}

/** The distinct ids in each account. Throws if the person cannot access one of the accounts. */
export async function idsByAccount(
  { db, actor }: { db: Db; actor: { scope: AccountScope } },
  keys: readonly RecordKey[],
): Promise<Map<string, string[]>> {
  const byAccount = new Map<string, string[]>();
  for (const account of new Set(keys.map((key) => key.account))) {
    await reachableAccounts(db, actor.scope, account);
    byAccount.set(account, [
      ...new Set(keys.filter((key) => key.account === account).map(({ id }) => id)),
    ]);
  }
  return byAccount;
}
