import type { ReactNode } from "react";
import { RiskSettingsScreen } from "@/components/risk/settings-screen";

export const metadata = { title: "Risk settings" };

export default function Page(): ReactNode {
  return <RiskSettingsScreen />;
}
