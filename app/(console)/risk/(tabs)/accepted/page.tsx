import type { ReactNode } from "react";
import { AcceptedRisksScreen } from "@/components/risk/accepted-risks-screen";

export const metadata = { title: "Accepted risks" };

export default function Page(): ReactNode {
  return <AcceptedRisksScreen />;
}
