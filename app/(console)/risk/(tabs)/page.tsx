import type { ReactNode } from "react";
import { RiskScreen } from "@/components/risk/risk-screen";

export const metadata = { title: "Risk" };

export default function Page(): ReactNode {
  return <RiskScreen />;
}
