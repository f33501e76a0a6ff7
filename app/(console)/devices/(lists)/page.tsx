import type { ReactNode } from "react";
import { DeviceScreen } from "@/components/devices/device-screen";

export const metadata = { title: "Devices" };

export default function Page(): ReactNode {
  return <DeviceScreen grid="inventory" />;
}
