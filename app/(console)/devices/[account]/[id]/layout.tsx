import type { ReactNode } from "react";
import { DevicePage } from "@/components/devices/device-page";

export default function Layout({ children }: { children: ReactNode }): ReactNode {
  return <DevicePage>{children}</DevicePage>;
}
