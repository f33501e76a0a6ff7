import { listConnections } from "@/lib/api/connections";
import { useMe } from "@/lib/client/me";
import { useApiQuery } from "@/lib/client/use-api-query";
import type { AccountScope } from "@/lib/model/people/people";

/**
 * The accounts that are switched on, and any other that is in one of these scopes. A form must
 * show all that it saves, since an account that is off today may be on tomorrow.
 */
export function useAccountChoices(...scopes: AccountScope[]): { value: string; label: string }[] {
  const { accounts } = useMe();
  const named = new Set(scopes.flatMap((scope) => (scope === "all" ? [] : scope)));
  const others = [...named].filter((id) => !accounts.some((account) => account.id === id));
  const { data } = useApiQuery(listConnections, {}, { enabled: others.length > 0 });
  const connected = data?.items.flatMap((connection) => connection.accounts);
  const labelOf = (id: string): string => {
    const account = connected?.find((one) => one.id === id);
    if (account) return `${account.name} (switched off)`;
    return `${id} (${connected ? "not connected" : "not in use"})`;
  };
  return [
    // First, so that a long list cannot hide them.
    ...others.map((id) => ({ value: id, label: labelOf(id) })),
    ...accounts.map(({ id, name }) => ({ value: id, label: name })),
  ];
}
