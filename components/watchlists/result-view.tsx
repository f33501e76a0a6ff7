import { clsx } from "clsx";
import { useMemo, useState, type ReactNode } from "react";
import { Cards } from "@/components/ui/dashboard-card";
import { Loading } from "@/components/ui/empty-state";
import { Notice } from "@/components/ui/notice";
import { ReadFailure } from "@/components/ui/read-failure";
import { useTimeZone } from "@/lib/client/use-time-zone";
import { keyOf } from "@/lib/model/lists/list";
import type { Indicator } from "@/lib/model/watchlists/indicator";
import { subjectType, type HitSummary } from "@/lib/model/watchlists/watchlist";
import { AccountHits, DeviceHits, IndicatorHits, knownDevices } from "./hit-lists";
import { ResultActions } from "./result-actions";
import { verdictOf } from "./verdict";

const frames = {
  hit: "border-danger/30 bg-danger-soft",
  unknown: "border-warning/30 bg-warning-soft",
  none: "bg-raised",
};

interface Props {
  /** Undefined until it has been read. */
  summary: HitSummary | undefined;
  error: Error | null;
  onRetry: () => unknown;
  /** All that were searched for. */
  indicators: Indicator[];
  /** Offered as the reason for what is done from here. */
  reason: string;
  /** Lists the records that match this search. */
  onShow: (q: string) => void;
}

/** Where some indicators are found, for a sweep and for a watchlist. */
export function ResultView(props: Props): ReactNode {
  const { summary, error, onRetry, indicators, reason, onShow } = props;
  const zone = useTimeZone();
  const [ticked, setTicked] = useState<ReadonlySet<string>>(new Set());
  const searchedIn = useMemo(() => {
    const hasCves = indicators.some(({ type }) => type === "cve");
    return subjectType.options.filter((name) => name !== "device" || hasCves);
  }, [indicators]);

  // An earlier "no hit" must not outlive the failure to confirm it.
  if (error && !summary?.indicatorsHit)
    return <ReadFailure what="the result" reason={error.message} onRetry={onRetry} />;
  if (!summary) return <Loading>Searching…</Loading>;

  const { kind, title, detail } = verdictOf(summary, searchedIn, zone);
  const devices = knownDevices(summary).filter((device) => ticked.has(keyOf(device)));
  return (
    <div className="space-y-3">
      {error && <Notice tone="warning">This may be out of date. {error.message}</Notice>}
      <div role="status" className={clsx("rounded-lg border px-3.5 py-3", frames[kind])}>
        <h2 className="text-title font-semibold">{title}</h2>
        <p>{detail}</p>
      </div>
      <div className="flex flex-wrap gap-2">
        <ResultActions
          summary={summary}
          indicators={indicators}
          devices={devices}
          reason={reason}
        />
      </div>
      {kind === "hit" && (
        <div className="grid grid-cols-1 gap-3 @4xl:grid-cols-2">
          <Cards>
            <DeviceHits summary={summary} ticked={ticked} onTick={setTicked} onShow={onShow} />
            <IndicatorHits summary={summary} onShow={onShow} />
          </Cards>
        </div>
      )}
      <AccountHits summary={summary} searchedIn={searchedIn} onShow={onShow} />
    </div>
  );
}
