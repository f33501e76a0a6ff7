import type { ReactNode } from "react";
import { BrandingScreen } from "@/components/reports/branding-screen";

export const metadata = { title: "Branding" };

export default function Page(): ReactNode {
  return <BrandingScreen />;
}
