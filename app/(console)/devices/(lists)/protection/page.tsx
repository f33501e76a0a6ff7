import type { ReactNode } from "react";
import { DeviceScreen } from "@/components/devices/device-screen";

export const metadata = { title: "Protection" };

export default function Page(): ReactNode {
  return <DeviceScreen grid="protection" />;
}
