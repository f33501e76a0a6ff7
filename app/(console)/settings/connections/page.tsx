import type { ReactNode } from "react";
import { ConnectionsScreen } from "@/components/connections/connections-screen";

export const metadata = { title: "Connections" };

export default function Page(): ReactNode {
  return <ConnectionsScreen />;
}
