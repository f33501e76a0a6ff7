import type { ReactNode } from "react";
import { StatusScreen } from "@/components/sync/status-screen";

export const metadata = { title: "Status" };

export default function Page(): ReactNode {
  return <StatusScreen />;
}
