import type { ReactNode } from "react";
import { InstallationScreen } from "@/components/software/software-screens";

export const metadata = { title: "Installations" };

export default function Page(): ReactNode {
  return <InstallationScreen />;
}
