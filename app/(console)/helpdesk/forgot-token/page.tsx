import type { ReactNode } from "react";
import { GrantScreen } from "@/components/mfa/user-screens";

export const metadata = { title: "Forgot token" };

export default function Page(): ReactNode {
  return <GrantScreen />;
}
