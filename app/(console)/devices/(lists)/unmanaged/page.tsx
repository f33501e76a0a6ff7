import type { ReactNode } from "react";
import { UnmanagedScreen } from "@/components/devices/unmanaged-screen";

export const metadata = { title: "Unmanaged devices" };

export default function Page(): ReactNode {
  return <UnmanagedScreen />;
}
