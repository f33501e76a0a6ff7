import type { ReactNode } from "react";
import { SecurityScreen } from "@/components/people/security/security-screen";

export const metadata = { title: "Security" };

export default function Page(): ReactNode {
  return <SecurityScreen />;
}
