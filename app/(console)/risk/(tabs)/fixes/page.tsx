import type { ReactNode } from "react";
import { FixesScreen } from "@/components/risk/fixes-screen";

export const metadata = { title: "Fix first" };

export default function Page(): ReactNode {
  return <FixesScreen />;
}
