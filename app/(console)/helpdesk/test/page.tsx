import type { ReactNode } from "react";
import { LoginTestScreen } from "@/components/mfa/user-screens";

export const metadata = { title: "Test login" };

export default function Page(): ReactNode {
  return <LoginTestScreen />;
}
