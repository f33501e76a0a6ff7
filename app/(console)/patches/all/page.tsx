import type { ReactNode } from "react";
import { MissingPatchScreen } from "@/components/patches/patch-screens";

export const metadata = { title: "Missing patches" };

export default function Page(): ReactNode {
  return <MissingPatchScreen />;
}
