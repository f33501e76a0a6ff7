import { accountsIn } from "@/lib/db/connections";
import type { Db } from "@/lib/db/engines";
import type { Account } from "@/lib/model/account";
import { reaches, type AccountScope } from "@/lib/model/people";
import { problem, type Problem } from "@/lib/model/problem";

/** The same whether the account does not exist or is out of the person's reach. */
export function noSuchAccount(account: string): Problem {
  return problem(404, `There is no account "${account.slice(0, 128)}" that you may reach.`);
}

export function narrowed(scope: AccountScope, account: string | undefined): AccountScope {
  if (account === undefined) return scope;
  if (!reaches(scope, account)) throw noSuchAccount(account);
  return [account];
}

/** The connected accounts within a scope, or the one of them that is asked for. */
export async function reachableAccounts(
  db: Db,
  scope: AccountScope,
  only?: string,
): Promise<{ accounts: Account[]; scope: AccountScope }> {
  const wanted = narrowed(scope, only);
  const known = await accountsIn(db, wanted);
  const accounts = known.filter(({ connected }) => connected).map(({ id, name }) => ({ id, name }));
  if (only !== undefined && accounts.length === 0) throw noSuchAccount(only);
  const everything = wanted === "all" && accounts.length === known.length;
  return { accounts, scope: everything ? "all" : accounts.map(({ id }) => id) };
}
