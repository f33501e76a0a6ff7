import { createContext, use } from "react";
import type { Me } from "@/lib/api/people/me";
import type { Permission } from "@/lib/model/people/people";
import { reveal } from "@/lib/model/text/hidden-characters";

export const MeContext = createContext<Me | null>(null);

export function useMe(): Me {
  const me = use(MeContext);
  if (!me) throw new Error("useMe works only inside the shell.");
  return me;
}

export function useCan(permission: Permission): boolean {
  return useMe().permissions.includes(permission);
}

/** Account names are shown only to someone who has several. */
export function useHasSeveralAccounts(): boolean {
  return useMe().accounts.length > 1;
}

/** Falls back to the id for an account that the person can no longer access. */
export function useAccountNames(): (id: string) => string {
  const { accounts } = useMe();
  return (id) => accounts.find((account) => account.id === id)?.name ?? id;
}

/** For plain text, such as a toast: " in Harbour", or nothing for someone with one account. */
export function useInAccount(id: string): string {
  const name = reveal(useAccountNames()(id));
  return useHasSeveralAccounts() ? ` in ${name}` : "";
}
