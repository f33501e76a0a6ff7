"use client";

import { ArrowLeft, Eye } from "lucide-react";
import { parseAsString, parseAsStringLiteral, useQueryState, useQueryStates } from "nuqs";
import { useMemo, useRef, useState, type ReactNode } from "react";
import { Breadcrumbs, Crumb } from "@/components/ui/breadcrumbs";
import { Button } from "@/components/ui/button";
import { Untrusted } from "@/components/ui/untrusted";
import { extractIndicators } from "@/lib/api/watchlists/indicators";
import { useSweepDraft } from "@/lib/client/sweep-draft";
import { useAccount, withAccount } from "@/lib/client/use-account";
import { useHydrated } from "@/lib/client/use-hydrated";
import { parseJson } from "@/lib/client/use-stored";
import { counted } from "@/lib/model/text/words";
import type { Indicator } from "@/lib/model/watchlists/indicator";
import { IndicatorPicker, UnusedNotes } from "@/components/watchlists/indicator-picker";
import type { Found } from "@/components/watchlists/read-advisory";
import { ResultView } from "@/components/watchlists/result-view";
import { useSaveDisabledReason } from "@/components/watchlists/use-watchlist";
import { KeepDialog } from "./keep-dialog";
import { PasteStep } from "./paste-step";
import { RecordsCard } from "./records-card";
import { useSweep, type Sought } from "./use-sweep";

/** `read` takes a text that was brought from elsewhere straight to `found`. */
const place = { step: parseAsStringLiteral(["read", "found", "result"]), q: parseAsString };

interface ResultProps {
  found: Found;
  indicators: Indicator[];
  onBack: () => void;
}

function ResultStep({ found, indicators, onBack }: ResultProps): ReactNode {
  const account = useAccount();
  const sought: Sought = { indicators, accounts: account === undefined ? "all" : [account] };
  const { data, error, refetch, isFetchNextPageError } = useSweep(sought, "");
  const summary = data?.pages[0]?.summary;
  const [q, setQ] = useQueryState("q", { defaultValue: "" });
  const records = useRef<HTMLDivElement>(null);
  const [isKeeping, setKeeping] = useState(false);
  const cannotSave = useSaveDisabledReason();
  const unticked = found.items.length - indicators.length;
  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        <Button onClick={onBack}>
          <ArrowLeft /> Indicators
        </Button>
        <Button variant="primary" unavailable={cannotSave} onClick={() => setKeeping(true)}>
          <Eye /> Keep watching…
        </Button>
        <p className="text-muted">
          {unticked > 0 &&
            `${counted(unticked, "unticked value was", "unticked values were")} left out. `}
          {found.notes.length > 0 && "Part of the advisory could not be used. "}
          {cannotSave}
        </p>
      </div>
      <ResultView
        summary={summary}
        error={isFetchNextPageError ? null : error}
        onRetry={refetch}
        indicators={indicators}
        reason="Found in a sweep for indicators"
        onShow={(search) => {
          void setQ(search);
          records.current?.focus();
        }}
      />
      {Boolean(summary?.indicatorsHit) && (
        <div ref={records} tabIndex={-1} className="outline-none">
          <RecordsCard sought={sought} q={q} onClear={() => void setQ(null)} />
        </div>
      )}
      {isKeeping && (
        <KeepDialog {...sought} name={found.title ?? ""} onClose={() => setKeeping(false)} />
      )}
    </>
  );
}

function Steps(): ReactNode {
  const [{ step }, setPlace] = useQueryStates(place);
  const go = (to: typeof step): void =>
    void setPlace({ step: to, q: null }, { history: step === "read" ? "replace" : "push" });
  const [storedFound, storeFound] = useSweepDraft("found");
  const [storedTicks, storeTicks] = useSweepDraft("ticks");
  const found = useMemo(
    () => extractIndicators.response.safeParse(parseJson(storedFound)).data,
    [storedFound],
  );
  const ticks = useMemo(
    () =>
      found?.items.map(({ selected }, index) =>
        storedTicks === "" ? selected : storedTicks[index] === "1",
      ) ?? [],
    [found, storedTicks],
  );
  const indicators = useMemo(
    () =>
      found?.items
        .filter((_item, index) => ticks[index])
        .map(({ type, value }) => ({ type, value })) ?? [],
    [found, ticks],
  );

  if (step === null || step === "read" || !found) {
    return (
      <PasteStep
        readsAtOnce={step === "read"}
        onFound={(next) => {
          storeTicks("");
          storeFound(JSON.stringify(next));
          go("found");
        }}
      />
    );
  }
  if (step === "result" && indicators.length > 0)
    return <ResultStep found={found} indicators={indicators} onBack={() => go("found")} />;
  return (
    <div className="max-w-4xl space-y-3">
      <h2 className="text-lead font-semibold wrap-anywhere">
        {counted(found.items.length, "value")} found
        {found.title !== null && (
          <>
            {" in "}
            <Untrusted>{found.title}</Untrusted>
          </>
        )}
      </h2>
      <UnusedNotes notes={found.notes} />
      <IndicatorPicker
        items={found.items}
        ticks={ticks}
        className="max-h-[max(12rem,100dvh-24rem)]"
        onChange={(next) => storeTicks(next.map(Number).join(""))}
      />
      <div className="flex flex-wrap gap-2">
        <Button onClick={() => go(null)}>
          <ArrowLeft /> Advisory
        </Button>
        <Button
          autoFocus
          variant="primary"
          unavailable={indicators.length === 0 && "Tick at least one indicator."}
          onClick={() => go("result")}
        >
          Sweep for {counted(indicators.length, "indicator")}
        </Button>
      </div>
    </div>
  );
}

export function SweepPage(): ReactNode {
  const account = useAccount();
  // Only the browser knows the draft, and so which step to show.
  const isHydrated = useHydrated();
  return (
    <div className="flex h-full flex-col">
      <Breadcrumbs>
        <Crumb href={withAccount("/watchlists", account)}>Watchlists</Crumb>
        <Crumb>Sweep</Crumb>
      </Breadcrumbs>
      <div className="@container relative min-h-0 flex-1 space-y-3 overflow-y-auto px-5 pt-3 pb-5">
        <h1 className="text-title font-semibold">Are we affected?</h1>
        {isHydrated && <Steps />}
      </div>
    </div>
  );
}
