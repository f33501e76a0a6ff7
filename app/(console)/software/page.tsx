import type { ReactNode } from "react";
import { ProgramScreen } from "@/components/software/software-screens";

export const metadata = { title: "Software" };

export default function Page(): ReactNode {
  return <ProgramScreen />;
}
