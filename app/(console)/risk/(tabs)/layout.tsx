import type { ReactNode } from "react";
import { RiskTabs } from "@/components/risk/risk-tabs";

export default function Layout({ children }: { children: ReactNode }): ReactNode {
  return <RiskTabs>{children}</RiskTabs>;
}
