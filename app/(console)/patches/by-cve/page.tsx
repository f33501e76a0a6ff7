import type { ReactNode } from "react";
import { CveScreen } from "@/components/patches/patch-screens";

export const metadata = { title: "Patches by CVE" };

export default function Page(): ReactNode {
  return <CveScreen />;
}
