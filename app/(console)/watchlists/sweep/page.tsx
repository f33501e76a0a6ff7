import type { ReactNode } from "react";
import { SweepPage } from "@/components/watchlists/sweep/sweep-page";

export const metadata = { title: "Are we affected?" };

export default function Page(): ReactNode {
  return <SweepPage />;
}
