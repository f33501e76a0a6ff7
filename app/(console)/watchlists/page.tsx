import type { ReactNode } from "react";
import { WatchlistsScreen } from "@/components/watchlists/watchlists-screen";

export const metadata = { title: "Watchlists" };

export default function Page(): ReactNode {
  return <WatchlistsScreen />;
}
