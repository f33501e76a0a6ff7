import type { ReactNode } from "react";
import { SecurityScreen } from "@/components/settings/security/security-screen";

export const metadata = { title: "Security" };

export default function Page(): ReactNode {
  return <SecurityScreen />;
}
