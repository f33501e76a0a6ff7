import { openIncidentsWith } from "@/lib/db/cases/shared-values";
import type { CaseContents, CaseDetail } from "@/lib/model/cases/case";
import { openIncidentsQuery } from "@/lib/model/incidents/incident-list";
import { reachableAccounts } from "@/lib/server/core/accounts/accounts";
import type { Context } from "@/lib/server/core/context";

/** Few enough for one search to hold them all. */
const MAX_VALUES = 10;

/** Only values that link its incidents are looked for, since those are known not to be ordinary. */
export async function alsoIn(
  { db, actor }: Context,
  { account, incidents }: CaseContents,
): Promise<CaseDetail["alsoIn"]> {
  const reasons = incidents.flatMap(({ because }) => because);
  const valuesOf = (wanted: string): string[] =>
    [...new Set(reasons.filter(({ kind }) => kind === wanted).map(({ value }) => value))]
      .filter((value) => /^[\da-f.:]+$/i.test(value))
      .slice(0, MAX_VALUES);
  const values = { hash: valuesOf("hash"), address: valuesOf("address") };
  const terms = Object.entries(values).flatMap(([field, all]) =>
    all.map((value) => `${field}:"${value}"`),
  );
  if (terms.length === 0) return [];
  const { accounts } = await reachableAccounts(db, actor.scope);
  const others = accounts.map(({ id }) => id).filter((id) => id !== account);
  const q = `${openIncidentsQuery} (${terms.join(" OR ")})`;
  return (await openIncidentsWith(db, others, values)).map((found) => ({ ...found, q }));
}
