import type { ReactNode } from "react";
import { ReportsScreen } from "@/components/reports/reports-screen";

export const metadata = { title: "Reports" };

export default function Page(): ReactNode {
  return <ReportsScreen />;
}
