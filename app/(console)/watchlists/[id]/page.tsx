import type { ReactNode } from "react";
import { WatchlistPage } from "@/components/watchlists/watchlist-page";

export const metadata = { title: "Watchlist" };

export default async function Page({
  params,
}: {
  params: Promise<{ id: string }>;
}): Promise<ReactNode> {
  return <WatchlistPage id={decodeURIComponent((await params).id)} />;
}
