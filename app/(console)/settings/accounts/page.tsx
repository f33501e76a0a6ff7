import type { ReactNode } from "react";
import { AccountsScreen } from "@/components/accounts/accounts-screen";

export const metadata = { title: "Accounts" };

export default function Page(): ReactNode {
  return <AccountsScreen />;
}
