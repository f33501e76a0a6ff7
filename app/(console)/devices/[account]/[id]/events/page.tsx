import type { ReactNode } from "react";
import { DeviceEvents } from "@/components/devices/device-list-screens";
import { Permitted } from "@/components/shell/access";

export const metadata = { title: "Device events" };

export default function Page(): ReactNode {
  return (
    <Permitted to="incidents:read">
      <DeviceEvents />
    </Permitted>
  );
}
