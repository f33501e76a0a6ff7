import type { ReactNode } from "react";
import { CasesScreen } from "@/components/cases/cases-screen";

export const metadata = { title: "Cases" };

export default function Page(): ReactNode {
  return <CasesScreen />;
}
