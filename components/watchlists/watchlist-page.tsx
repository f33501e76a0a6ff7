"use client";

import { clsx } from "clsx";
import { ArrowLeft, Building2 } from "lucide-react";
import Link from "next/link";
import { useRouter } from "next/navigation";
import { parseAsString, useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import { AccountName } from "@/components/ui/account-name";
import { Button, buttonStyle } from "@/components/ui/button";
import { CrashBoundary } from "@/components/ui/crash-boundary";
import { EmptyState } from "@/components/ui/empty-state";
import { TextLink } from "@/components/ui/text-link";
import { getWatchlistSummary } from "@/lib/api/watchlists/watchlists";
import { statusOf } from "@/lib/client/request";
import { useAccount, withAccount } from "@/lib/client/use-account";
import { useApiQuery } from "@/lib/client/use-api-query";
import { covers } from "@/lib/model/people/people";
import { watchlistPath } from "@/lib/model/record-paths";
import { MINUTE } from "@/lib/model/time/time";
import { watchlistList } from "@/lib/model/watchlists/watchlist";
import { HitsScreen } from "./hits-screen";
import { ResultView } from "./result-view";
import { useWatchlist, type WholeWatchlist } from "./use-watchlist";
import { WatchlistView } from "./watchlist-view";

interface SummaryProps {
  list: WholeWatchlist;
  onShow: (q: string) => void;
}

function Summary({ list, onShow }: SummaryProps): ReactNode {
  const { data, error, refetch } = useApiQuery(
    getWatchlistSummary,
    { params: { id: list.id }, query: { account: useAccount() } },
    // Only new hits change the revision, and how much has been read changes without any.
    { follows: watchlistList.name, refetchInterval: MINUTE },
  );
  return (
    <div className="@container relative px-5 py-3 lg:h-full lg:overflow-y-auto">
      <ResultView
        summary={data}
        error={error}
        onRetry={refetch}
        indicators={list.indicators}
        // A reason reaches each account's records, and the name may name another.
        reason={list.account === null ? "Found by a watchlist" : `Watchlist “${list.name}”`}
        onShow={onShow}
      />
    </div>
  );
}

const place = { tab: parseAsString, q: parseAsString, open: parseAsString };

function Hits({ list }: Pick<SummaryProps, "list">): ReactNode {
  const account = useAccount();
  const [{ tab }, go] = useQueryStates(place, { history: "push" });
  if (account !== undefined && !covers(list.accounts, [account])) {
    const toAll = <TextLink href={watchlistPath(list.id)}>Show all its accounts</TextLink>;
    return (
      <EmptyState icon={Building2} title="This account is not watched" action={toAll}>
        The watchlist does not cover <AccountName id={account} />.
      </EmptyState>
    );
  }
  const showsRecords = tab === "records";
  const tabButton = (label: string, isOn: boolean, to: string | null): ReactNode => (
    <Button
      variant={isOn ? "active" : "plain"}
      aria-pressed={isOn}
      onClick={() => void go({ tab: to, q: null, open: null })}
    >
      {label}
    </Button>
  );
  return (
    <div className={clsx("flex flex-col", showsRecords ? "h-full" : "lg:h-full")}>
      <div role="group" aria-label="Hits" className="flex gap-2 px-5 pt-2.5">
        {tabButton("Summary", !showsRecords, null)}
        {tabButton("Records", showsRecords, "records")}
      </div>
      <div className="min-h-0 flex-1">
        {showsRecords ? (
          <HitsScreen watchlist={list.id} />
        ) : (
          <Summary list={list} onShow={(q) => void go({ tab: "records", q })} />
        )}
      </div>
    </div>
  );
}

/** A watchlist beside its hits or, on a narrow screen, above them. */
export function WatchlistPage({ id }: { id: string }): ReactNode {
  const router = useRouter();
  const all = withAccount("/watchlists", useAccount());
  const [{ open }] = useQueryStates(place);
  const { data, error } = useWatchlist(id);
  const list = statusOf(error) === 404 ? undefined : data;
  const toAll = (
    <Link href={all} className={buttonStyle()}>
      <ArrowLeft />
      All watchlists
    </Link>
  );
  return (
    <div className="h-full max-lg:overflow-y-auto lg:flex">
      <h1 className="sr-only">Watchlist</h1>
      <div
        className={clsx(
          "shrink-0 max-lg:border-b lg:w-88 lg:border-r",
          list && open && "max-[1400px]:hidden",
        )}
      >
        <CrashBoundary noun="record">
          <WatchlistView id={id} controls={toAll} onDeleted={() => router.push(all)} />
        </CrashBoundary>
      </div>
      {list && (
        <div className="h-full min-w-0 flex-1">
          <Hits key={id} list={list} />
        </div>
      )}
    </div>
  );
}
