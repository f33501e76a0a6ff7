import type { ReactNode } from "react";
import { DeviceTabs } from "@/components/devices/device-tabs";

export default function Layout({ children }: { children: ReactNode }): ReactNode {
  return <DeviceTabs>{children}</DeviceTabs>;
}
