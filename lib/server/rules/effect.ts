import type { RuleSettings } from "@/lib/model/rules/rule";
import { incidentList } from "@/lib/model/incidents/incident-list";
import type { AccountScope } from "@/lib/model/people/people";
import { invalid } from "@/lib/model/problem";
import { hasNoTerm } from "@/lib/model/rules/rule-search";
import type { Search } from "@/lib/model/search/parse";
import { scopeOf } from "@/lib/server/core/accounts/accounts";
import type { Context } from "@/lib/server/core/context";
import { readSearch } from "@/lib/server/core/lists/read-search";

/** The settings that decide what a rule does. */
export type Effect = Pick<RuleSettings, "q" | "accounts" | "action">;

export async function readEffect(
  context: Context,
  { q, accounts }: Effect,
): Promise<{ scope: AccountScope; search: Search }> {
  const scope = await scopeOf(context, accounts);
  const search = await readSearch(context, incidentList, q, scope);
  if (hasNoTerm(search)) throw invalid("q", "is empty, and would match every incident");
  return { scope, search };
}
