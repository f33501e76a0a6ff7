import type { ReactNode } from "react";
import { useHasSeveralAccounts } from "@/lib/client/me";
import { Fact } from "./facts";

/** Left out for someone with one account. */
export function AccountFact({
  count = 1,
  children,
}: {
  count?: number;
  children: ReactNode;
}): ReactNode {
  if (!useHasSeveralAccounts() && count <= 1) return null;
  return <Fact label={count === 1 ? "Account" : "Accounts"}>{children}</Fact>;
}
