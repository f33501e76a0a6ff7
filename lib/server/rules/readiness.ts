// Whether a rule can run, given the people, accounts and destinations as they are now.
import { accountsIn, type LinkedAccount } from "@/lib/db/connections/connections";
import type { Db } from "@/lib/db/engine/database";
import { storedWebhooks, type StoredWebhook } from "@/lib/db/notifications/webhooks";
import { allPeople, type StoredPerson } from "@/lib/db/people/people";
import type { StoredRule } from "@/lib/db/rules/rules";
import { storedWatchlists, type StoredWatchlist } from "@/lib/db/watchlists/watchlists";
import { incidentList } from "@/lib/model/incidents/incident-list";
import { can, canAccess } from "@/lib/model/people/people";
import { isProblem, invalidReasonOf } from "@/lib/model/problem";
import { permissionFor, type RuleAction } from "@/lib/model/rules/rule";
import { withAccountIds } from "@/lib/model/search/account-terms";
import { mentions, parseSearch, type Search } from "@/lib/model/search/parse";
import { WATCHLIST, withWatchlistIds } from "@/lib/model/watchlists/watchlist-terms";

export interface Directory {
  people: ReadonlyMap<string, StoredPerson>;
  accounts: readonly LinkedAccount[];
  webhooks: readonly StoredWebhook[];
  watchlists: readonly StoredWatchlist[];
}

export async function readDirectory(db: Db): Promise<Directory> {
  return {
    people: new Map((await allPeople(db)).map((person) => [person.email, person])),
    accounts: await accountsIn(db, "all"),
    webhooks: await storedWebhooks(db),
    watchlists: await storedWatchlists(db),
  };
}

type Account = Pick<LinkedAccount, "id" | "name">;

/** What keeps its assignee or its destination from serving this account, as a clause. */
export function actionProblem(
  action: RuleAction,
  { people, webhooks }: Directory,
  { id, name }: Account,
): string | null {
  if (action.kind === "assign") {
    const person = people.get(action.assignee);
    const mayTriage =
      person?.disabled === false && can(person, "incidents:triage") && canAccess(person.scope, id);
    return mayTriage
      ? null
      : `${action.assignee} is not someone who may triage incidents in ${name}`;
  }
  if (action.kind !== "notify") return null;
  const destination = webhooks.find((webhook) => webhook.id === action.webhook)?.settings;
  if (!destination) return "the destination has been deleted";
  return canAccess(destination.accounts, id)
    ? null
    : `the destination does not get notices of ${name}`;
}

export interface ReadRule extends StoredRule {
  /** Null if it can no longer be read, as after an account was renamed. */
  search: Search | null;
  /** Why it cannot run in this account. */
  problemIn: (account: Account) => string | null;
}

export function readRule(rule: StoredRule, directory: Directory, now: number): ReadRule {
  const {
    owner: email,
    settings: { q, accounts, action },
  } = rule;
  let search: Search | null = null;
  let searchError: string | undefined;
  try {
    const named = directory.accounts.filter(({ id }) => canAccess(accounts, id));
    const parsed = withAccountIds(parseSearch(q, incidentList, { now, me: email }), named);
    const reach = directory.people.get(email)?.scope ?? accounts;
    search = mentions(parsed, WATCHLIST)
      ? withWatchlistIds(parsed, directory.watchlists, reach, now)
      : parsed;
  } catch (error) {
    if (!isProblem(error)) throw error;
    searchError = invalidReasonOf(error) ?? error.message;
  }
  function problemIn(account: Account): string | null {
    const owner = directory.people.get(email);
    if (!owner || owner.disabled) return `Its owner, ${email}, has been disabled.`;
    if (!can(owner, permissionFor(action)))
      return `Its owner, ${email}, may no longer own such a rule.`;
    if (searchError) return `Its search no longer works: ${searchError}`;
    if (!canAccess(owner.scope, account.id))
      return `Its owner, ${email}, no longer reaches ${account.name}, so it has stopped there.`;
    const problem = actionProblem(action, directory, account);
    return problem && `It cannot act, because ${problem}.`;
  }
  return { ...rule, search, problemIn };
}

/** The first reason why it cannot run in one of its accounts. */
export function problemOf(rule: ReadRule, { accounts }: Directory): string | null {
  const own = accounts.filter(
    ({ id, enabled }) => enabled && canAccess(rule.settings.accounts, id),
  );
  for (const account of own) {
    const problem = rule.problemIn(account);
    if (problem) return problem;
  }
  return null;
}
