import type { ReactNode } from "react";
import { LedgerScreen } from "@/components/mfa/ledger-screen";

export const metadata = { title: "Ledger" };

export default function Page(): ReactNode {
  return <LedgerScreen />;
}
