import { createContext, use } from "react";
import type { Me } from "@/lib/api/people";
import type { Permission } from "@/lib/model/people";

export const MeContext = createContext<Me | null>(null);

export function useMe(): Me {
  const me = use(MeContext);
  if (!me) throw new Error("useMe works only inside the shell.");
  return me;
}

export function useCan(permission: Permission): boolean {
  return useMe().permissions.includes(permission);
}
