// `account:` is typed with names, and rows hold ids. Names are looked up for each request, so
// nothing that is stored or cached goes stale when an account is renamed.
import type { Account } from "@/lib/model/connections/account";
import { ACCOUNT } from "@/lib/model/lists/list";
import { invalid } from "@/lib/model/problem";
import type { Condition } from "./conditions";
import { fold } from "./fold";
import type { Search } from "./parse";

function fitsPattern(text: string, [first = "", ...middle]: readonly string[]): boolean {
  const last = middle.pop() ?? "";
  if (!text.startsWith(first)) return false;
  let position = first.length;
  for (const part of middle) {
    position = text.indexOf(part, position);
    if (position < 0) return false;
    position += part.length;
  }
  return text.slice(position).endsWith(last);
}

type AccountFinder = (condition: Condition) => string[];

/**
 * A whole id means that account alone, so no name can stand in for it. A wildcard is only for
 * names: `*a*` would match most ids.
 */
export function finderOf(accounts: readonly Account[]): AccountFinder {
  const keyed = accounts.map(({ id, name }) => ({ id, idKey: fold(id), name: fold(name).trim() }));
  return (condition) => {
    if (condition.type === "pattern")
      return keyed.filter(({ name }) => fitsPattern(name, condition.parts)).map(({ id }) => id);
    if (condition.type !== "equals") return [];
    const wanted = condition.value.trim();
    const byId = keyed.filter(({ idKey }) => idKey === wanted);
    return (byId.length > 0 ? byId : keyed.filter(({ name }) => name === wanted)).map(
      ({ id }) => id,
    );
  };
}

/** It names no account, since a schedule's history or the audit log may keep it for others to read. */
function noMatch(condition: Condition): Error {
  const typed =
    condition.type === "pattern"
      ? condition.parts.join("*")
      : "value" in condition && condition.value;
  const remedy =
    "Write its whole name, in quotes if it has spaces, or a beginning with *, or its id.";
  return invalid("q", `no account that you may reach matches "${String(typed)}". ${remedy}`);
}

/** The search with ids in its `account:` terms. Throws for a value that matches none of these. */
export function withAccountIds(search: Search, accounts: readonly Account[]): Search {
  const find = finderOf(accounts);
  function resolved(term: Search): Search {
    if (term.type === "word") return term;
    if (term.type === "not") return { ...term, of: resolved(term.of) };
    if (term.type !== "field") return { ...term, of: term.of.map(resolved) };
    if (term.field !== ACCOUNT) return term;
    const ids = term.conditions
      .filter(({ type }) => type !== "empty")
      .flatMap((condition) => {
        const found = find(condition);
        if (found.length === 0) throw noMatch(condition);
        return found;
      });
    const named: Condition[] = ids.length > 0 ? [{ type: "oneOf", values: [...new Set(ids)] }] : [];
    return {
      ...term,
      conditions: [...named, ...term.conditions.filter(({ type }) => type === "empty")],
    };
  }
  return resolved(search);
}

/** Accounts of which every match must be in one. Undefined if the search does not say. */
export function requiredAccounts(search: Search): string[] | undefined {
  if (search.type === "word" || search.type === "not") return undefined;
  if (search.type === "field") {
    const [only, ...others] = search.conditions;
    const isList = search.field === ACCOUNT && only?.type === "oneOf" && others.length === 0;
    return isList ? only.values : undefined;
  }
  const parts = search.of.map(requiredAccounts).filter((part) => part !== undefined);
  if (search.type === "all") return parts.sort((one, other) => one.length - other.length)[0];
  return parts.length === search.of.length ? [...new Set(parts.flat())] : undefined;
}

/** How a facet or a group shows an account. Its value is the name, unless that finds another too. */
export function accountChoices(
  accounts: readonly Account[],
): Map<string, { value: string; label: string }> {
  const uses = new Map<string, number>();
  const keyOf = (text: string): string => fold(text).trim();
  for (const key of accounts.flatMap(({ id, name }) => [keyOf(id), keyOf(name)]))
    uses.set(key, (uses.get(key) ?? 0) + 1);
  return new Map(
    accounts.map(({ id, name }) => {
      const isUnique = keyOf(name) !== "" && uses.get(keyOf(name)) === 1;
      return [
        id,
        { value: isUnique ? name : id, label: isUnique || name === id ? name : `${name} (${id})` },
      ];
    }),
  );
}
