import type { ReactNode } from "react";
import { DevicePatches } from "@/components/devices/device-list-screens";
import { Permitted } from "@/components/shell/access";

export const metadata = { title: "Device patches" };

export default function Page(): ReactNode {
  return (
    <Permitted to="risk:read">
      <DevicePatches />
    </Permitted>
  );
}
