import type { UseQueryResult } from "@tanstack/react-query";
import { getRule } from "@/lib/api/rules";
import { useCan, useMe } from "@/lib/client/me";
import { useApiQuery } from "@/lib/client/use-api-query";
import { roleDescriptions } from "@/lib/model/people/people";
import { permissionFor, type Rule, type RuleAction } from "@/lib/model/rules/rule";
import { ruleList } from "@/lib/model/rules/rule-lists";

export function useRule(id: string): UseQueryResult<Rule> {
  return useApiQuery(getRule, { params: { id } }, { follows: ruleList.name });
}

/** Why this person cannot own or change a rule with this action, if they cannot. */
export function useChangeDisabledReason(action: RuleAction): string | false {
  const { label } = roleDescriptions[useMe().role];
  const managesAny = useCan("rules:manage");
  if (useCan(permissionFor(action))) return false;
  return managesAny ? "This kind of rule is for admins." : `The ${label} role cannot change rules.`;
}
