import type { ReactNode } from "react";
import { CallerScreen } from "@/components/mfa/user-screens";

export const metadata = { title: "Verify caller" };

export default function Page(): ReactNode {
  return <CallerScreen />;
}
