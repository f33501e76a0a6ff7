"use client";

import { ScanSearch } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { accountsColumn } from "@/components/table/columns";
import type { GridDefinition } from "@/components/table/grid-definition";
import { ListScreen } from "@/components/table/list-screen";
import { buttonStyle } from "@/components/ui/button";
import { CellText } from "@/components/ui/cell-text";
import { Time } from "@/components/ui/time";
import { listWatchlists } from "@/lib/api/watchlists/watchlists";
import { sweepPath } from "@/lib/client/sweep-draft";
import { useAccount, withAccount } from "@/lib/client/use-account";
import { watchlistPath } from "@/lib/model/record-paths";
import { formatCount } from "@/lib/model/text/words";
import type { Watchlist, watchlistList } from "@/lib/model/watchlists/watchlist";
import { StateBadge, WatchlistView } from "./watchlist-view";

const watchlistGrid: GridDefinition<Watchlist, typeof watchlistList> = {
  title: "Watchlists",
  route: listWatchlists,
  facets: ["state", "owner"],
  whenEmpty: {
    title: "No watchlists yet",
    text: "Choose Sweep, and paste an advisory to see who is affected. Keep watching it, and you are told when one of its indicators turns up.",
  },
  oldAfter: Infinity,
  pathOf: ({ id }) => watchlistPath(id),
  columns: {
    state: { label: "State", width: 92, cell: ({ ended }) => <StateBadge ended={ended} /> },
    name: {
      label: "Watchlist",
      width: 140,
      grows: true,
      sort: "name",
      cell: ({ name }) => <CellText strong>{name}</CellText>,
    },
    indicators: {
      label: "Indicators",
      width: 100,
      sort: "-indicatorCount",
      shownFrom: 560,
      cell: ({ indicatorCount }) => formatCount(indicatorCount),
    },
    newHits: { label: "New hits", width: 84, cell: ({ newHits }) => formatCount(newHits) },
    lastHit: {
      label: "Last new hit",
      width: 108,
      shownFrom: 680,
      cell: ({ lastHitAt }) => lastHitAt !== null && <Time quiet value={lastHitAt} as="ago" />,
    },
    accounts: { ...accountsColumn, width: 130, shownFrom: 920 },
    owner: {
      label: "Owner",
      width: 170,
      sort: "owner",
      shownFrom: 1_100,
      cell: ({ owner }) => <CellText quiet>{owner}</CellText>,
    },
    end: {
      label: "End",
      width: 108,
      sort: "expiresAt",
      shownFrom: 790,
      cell: ({ expiresAt }) => <Time quiet value={expiresAt} as="date" />,
    },
  },
};

export function WatchlistsScreen(): ReactNode {
  const sweep = withAccount(sweepPath, useAccount());
  return (
    <ListScreen
      definition={watchlistGrid}
      tools={
        <Link href={sweep} prefetch={false} className={buttonStyle("primary")}>
          <ScanSearch /> Sweep…
        </Link>
      }
      panel={({ id }, controls, cursor) => (
        <WatchlistView id={id} controls={controls} linksToHits onDeleted={cursor.dismiss} />
      )}
    />
  );
}
