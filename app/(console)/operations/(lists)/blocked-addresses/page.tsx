import type { ReactNode } from "react";
import { BlockedAddressesScreen } from "@/components/operations/blocked-addresses-screen";

export const metadata = { title: "Blocked addresses" };

export default function Page(): ReactNode {
  return <BlockedAddressesScreen />;
}
