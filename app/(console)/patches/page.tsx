import type { ReactNode } from "react";
import { PatchScreen } from "@/components/patches/patch-screens";

export const metadata = { title: "Patches" };

export default function Page(): ReactNode {
  return <PatchScreen />;
}
