import type { ReactNode } from "react";
import { LookUpScreen } from "@/components/mfa/user-screens";

export const metadata = { title: "Look up" };

export default function Page(): ReactNode {
  return <LookUpScreen />;
}
