// The upstream has no assignee, so Parapet alone keeps it.
import { allPeople } from "@/lib/db/people/people";
import { can, canAccess } from "@/lib/model/people/people";
import { invalid } from "@/lib/model/problem";
import { reachableAccounts } from "@/lib/server/core/accounts/accounts";
import type { ActorContext } from "@/lib/server/core/context";

export async function assignees(
  context: ActorContext,
): Promise<{ email: string; accounts: string[] }[]> {
  const { accounts } = await reachableAccounts(context.db, context.actor.scope);
  const ids = accounts.map(({ id }) => id);
  return (await allPeople(context.db))
    .filter((person) => !person.disabled && can(person, "incidents:triage"))
    .map(({ email, scope }) => ({ email, accounts: ids.filter((id) => canAccess(scope, id)) }))
    .filter((person) => person.accounts.length > 0);
}

/** An incident given to someone who cannot see it would be worked by nobody. */
export async function checkAssignee(
  context: ActorContext,
  email: string | null | undefined,
  accounts: string[],
): Promise<void> {
  if (!email) return;
  const person = (await assignees(context)).find((one) => one.email === email);
  if (accounts.every((account) => person?.accounts.includes(account))) return;
  throw invalid(
    "assignee",
    `${email} is not someone who may triage incidents in ${accounts.join(" and ")}`,
  );
}
