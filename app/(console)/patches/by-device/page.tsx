import type { ReactNode } from "react";
import { UnpatchedDeviceScreen } from "@/components/patches/patch-screens";

export const metadata = { title: "Patches by device" };

export default function Page(): ReactNode {
  return <UnpatchedDeviceScreen />;
}
