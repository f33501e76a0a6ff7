import type { ReactNode } from "react";
import { TimesScreen } from "@/components/reports/times/times-screen";

export const metadata = { title: "Response times" };

export default function Page(): ReactNode {
  return <TimesScreen />;
}
