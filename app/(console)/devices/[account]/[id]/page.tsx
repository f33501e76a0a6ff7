import type { ReactNode } from "react";
import { DeviceOverview } from "@/components/devices/device-page";

export const metadata = { title: "Device" };

export default function Page(): ReactNode {
  return <DeviceOverview />;
}
