import type { ReactNode } from "react";
import { OperationsScreen } from "@/components/operations/operations-screen";

export const metadata = { title: "Operations" };

export default function Page(): ReactNode {
  return <OperationsScreen />;
}
