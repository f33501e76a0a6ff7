import type { ReactNode } from "react";
import { LicencesScreen } from "@/components/reports/licences-screen";

export const metadata = { title: "Licences" };

export default function Page(): ReactNode {
  return <LicencesScreen />;
}
