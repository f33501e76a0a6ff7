import type { ReactNode } from "react";
import { DeployScreen } from "@/components/devices/deploy-screen";

export const metadata = { title: "Deploy" };

export default function Page(): ReactNode {
  return <DeployScreen />;
}
