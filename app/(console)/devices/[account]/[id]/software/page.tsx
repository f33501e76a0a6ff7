import type { ReactNode } from "react";
import { DeviceSoftware } from "@/components/devices/device-list-screens";
import { Permitted } from "@/components/shell/access";

export const metadata = { title: "Device software" };

export default function Page(): ReactNode {
  return (
    <Permitted to="risk:read">
      <DeviceSoftware />
    </Permitted>
  );
}
