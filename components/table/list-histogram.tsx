import { keepPreviousData } from "@tanstack/react-query";
import { clsx } from "clsx";
import { X } from "lucide-react";
import { memo, useId, useMemo, type ReactNode } from "react";
import { Loading } from "@/components/ui/empty-state";
import type { HistogramRoute } from "@/lib/api/list-route";
import { merged, stepOf, totalOf, type Bucket } from "@/lib/client/histogram";
import { queryOf } from "@/lib/client/list-reads";
import { useApiQuery } from "@/lib/client/use-api-query";
import { useClock } from "@/lib/client/use-clock";
import { useTimeZone } from "@/lib/client/use-time-zone";
import { withoutPeriod, withPeriod } from "@/lib/model/search/edit";
import { formatCount } from "@/lib/model/text/words";
import { formatTick } from "@/lib/model/time/time-format";
import { breakdownOf, Swatch } from "./breakdown";
import type { GridDefinition } from "./grid-definition";
import { HistogramBars } from "./histogram-bars";
import { HistogramTable } from "./histogram-table";
import type { ListUrl } from "./use-list-url";

const noBuckets: never[] = [];

const shares = [0, 0.25, 0.5, 0.75];

const TimeAxis = memo(function TimeAxis({ buckets }: { buckets: Bucket[] }): ReactNode {
  const zone = useTimeZone();
  const { from, to } = merged(buckets);
  const isOngoing = useClock((now) => Date.parse(to) > now);
  const length = Date.parse(to) - Date.parse(from);
  const label = (time = to): string => formatTick(Date.parse(time), length, zone);
  const places = new Set(shares.map((share) => Math.floor(share * buckets.length)));
  return (
    <div aria-hidden className="relative mt-0.5 ml-9.5 h-4 whitespace-nowrap">
      {Array.from(places, (place, index) => (
        <span
          key={place}
          className={clsx(
            "absolute",
            index > 0 && "-translate-x-1/2",
            index % 2 === 1 && "@max-2xl:hidden",
          )}
          style={{ left: `${(100 * place) / buckets.length}%` }}
        >
          {label(buckets[place]?.from)}
        </span>
      ))}
      <span className="absolute right-0">{isOngoing ? "Now" : label()}</span>
    </div>
  );
});

interface Props<Item> {
  definition: GridDefinition<Item>;
  route: HistogramRoute;
  url: ListUrl;
}

/** What matches, over time. Its height is the same in every state, so that no row moves. */
export function ListHistogram<Item>({ definition, route, url }: Props<Item>): ReactNode {
  const { list } = definition.route;
  const { q } = url.view;
  const asked = queryOf(list, url.view);
  const { data, error, isPlaceholderData, refetch } = useApiQuery(
    route,
    { query: { q: asked.q, account: asked.account } },
    { follows: list.name, placeholderData: keepPreviousData },
  );
  const captionId = useId();
  const { label, parts } = useMemo(() => breakdownOf(definition), [definition]);
  const shown = error ? undefined : data;
  const buckets = shown?.buckets ?? noBuckets;
  const step = buckets[0] ? `per ${stepOf(buckets[0])}` : "over time";
  const title = `Matching ${list.noun.many} ${step}`;
  const present = useMemo(
    () => parts.filter(({ value }) => buckets.some(({ counts }) => counts[value])),
    [parts, buckets],
  );
  const anyTime = withoutPeriod(q, list);

  function whyNoBars(): ReactNode {
    if (error) {
      return (
        <p className="line-clamp-2 px-3 text-center">
          <span className="font-medium text-warning">The chart could not be read.</span>{" "}
          <button type="button" className="underline" onClick={() => void refetch()}>
            Read it again
          </button>
        </p>
      );
    }
    if (!data) return <Loading>Counting…</Loading>;
    if (data.asOf === null) return <p>Not read yet</p>;
    return (
      <p>{data.incomplete.length > 0 ? "None in what could be read" : "None in this period"}</p>
    );
  }

  return (
    <figure
      aria-labelledby={captionId}
      className="relative mx-5 h-21 shrink-0 text-small text-muted"
    >
      <figcaption className="flex h-6 items-center gap-3 whitespace-nowrap">
        <span className="mr-auto truncate">
          <span id={captionId}>{title}</span>
          {shown && shown.outside > 0 && ` · ${formatCount(shown.outside)} older or undated`}
        </span>
        {present.map((part) => (
          <span key={part.value} aria-hidden className="@max-2xl:hidden">
            <Swatch part={part} /> {part.label}
          </span>
        ))}
        {anyTime !== null && (
          <button
            type="button"
            className="flex h-6 items-center gap-1 rounded font-medium text-accent hover:underline"
            onClick={() => url.setSearch(anyTime)}
          >
            <X />
            Clear the period
          </button>
        )}
      </figcaption>
      {buckets.some((bucket) => totalOf(bucket) > 0) ? (
        <>
          <HistogramBars
            buckets={buckets}
            parts={parts}
            noun={list.noun}
            isStale={isPlaceholderData}
            onChoose={(period) => url.setSearch(withPeriod(q, list, period))}
          />
          <TimeAxis buckets={buckets} />
          <HistogramTable
            caption={`${title}, by ${label.toLowerCase()}`}
            buckets={buckets}
            parts={present}
          />
        </>
      ) : (
        <div title={error?.message} className="grid h-14 place-items-center rounded-md bg-sunken">
          {whyNoBars()}
        </div>
      )}
    </figure>
  );
}
