import { clsx } from "clsx";
import {
  memo,
  useState,
  type DOMAttributes,
  type KeyboardEvent,
  type PointerEvent,
  type ReactNode,
} from "react";
import { merged, totalOf, type Bucket, type Period } from "@/lib/client/histogram";
import { useTimeZone } from "@/lib/client/use-time-zone";
import type { ListDefinition } from "@/lib/model/lists/list";
import { counted, formatCount } from "@/lib/model/text/words";
import { formatPeriod } from "@/lib/model/time/time-format";
import { PartCounts, type Part } from "./breakdown";

interface Brush {
  /** The first and last of the buckets that are pointed at. */
  span: [number, number] | null;
  handlers: DOMAttributes<HTMLElement>;
}

/** Chooses a run of buckets, by the pointer or by keys. */
function useBrush(buckets: Bucket[], onChoose: (period: Period) => void): Brush {
  // Stored by time and not by index, because a new reading can shift the buckets.
  const [ends, setEnds] = useState<{ anchor?: string; head?: string }>({});
  const placeOf = (time?: string): number => buckets.findIndex(({ from }) => from === time);
  const [anchor, head] = [placeOf(ends.anchor), placeOf(ends.head)];
  const span: Brush["span"] =
    anchor === -1 || head === -1 ? null : [Math.min(anchor, head), Math.max(anchor, head)];
  const leave = (): void => setEnds({});

  function moveTo(place: number, extend: boolean): void {
    const time = buckets[Math.max(0, Math.min(place, buckets.length - 1))]?.from;
    const kept = extend && span ? ends.anchor : time;
    if (time !== ends.head || kept !== ends.anchor) setEnds({ anchor: kept, head: time });
  }

  function choose(): void {
    if (span) onChoose(merged(buckets.slice(span[0], span[1] + 1)));
    leave();
  }

  function point({ currentTarget, clientX, pointerId }: PointerEvent): void {
    const { left, width } = currentTarget.getBoundingClientRect();
    const place = Math.floor(((clientX - left) / width) * buckets.length);
    moveTo(place, currentTarget.hasPointerCapture(pointerId));
  }

  function onKeyDown(event: KeyboardEvent): void {
    const last = buckets.length - 1;
    const step = (place: number) => (): void => moveTo(place, event.shiftKey);
    const act = {
      ArrowLeft: step(span ? head - 1 : last),
      ArrowRight: step(span ? head + 1 : last),
      Home: step(0),
      End: step(last),
      Enter: choose,
      Escape: span ? leave : undefined,
    }[event.key];
    if (!act) return;
    event.preventDefault();
    act();
  }

  return {
    span,
    handlers: {
      onKeyDown,
      onPointerMove: point,
      onPointerDown: (event) => {
        if (event.button !== 0) return;
        point(event);
        event.currentTarget.setPointerCapture(event.pointerId);
      },
      onPointerUp: ({ currentTarget, pointerId }) => {
        if (currentTarget.hasPointerCapture(pointerId)) choose();
      },
      onPointerLeave: leave,
      onFocus: ({ currentTarget }) => {
        if (currentTarget.matches(":focus-visible")) moveTo(buckets.length - 1, false);
      },
      onBlur: leave,
    },
  };
}

interface Props {
  buckets: Bucket[];
  parts: Part[];
  noun: ListDefinition["noun"];
  /** The bars belong to the previous search. */
  isStale: boolean;
  onChoose: (period: Period) => void;
}

const Stack = memo(function Stack({
  counts,
  parts,
  tallest,
}: Pick<Bucket, "counts"> & { parts: Part[]; tallest: number }): ReactNode {
  return parts.map(({ value, fill }) => {
    const height = `${(100 * (counts[value] ?? 0)) / tallest}%`;
    // Two pixels at least: one critical incident must show beside five hundred low ones.
    const style = clsx("min-h-0.5", fill);
    return counts[value] ? <div key={value} className={style} style={{ height }} /> : null;
  });
});

export function HistogramBars({ buckets, parts, noun, isStale, onChoose }: Props): ReactNode {
  const zone = useTimeZone();
  const { span, handlers } = useBrush(buckets, onChoose);
  const tallest = Math.max(...buckets.map(totalOf));
  const [first, last] = span ?? [buckets.length - 1, buckets.length - 1];
  const pointed = merged(buckets.slice(first, last + 1));
  const period = formatPeriod(Date.parse(pointed.from), Date.parse(pointed.to), zone);
  const count = counted(totalOf(pointed), noun.one, noun.many);
  const middle = (100 * (first + last + 1)) / 2 / buckets.length;

  return (
    <div className="relative flex gap-1.5">
      <div aria-hidden className="flex w-8 shrink-0 flex-col justify-between text-right leading-3">
        <span>{tallest < 10_000 ? formatCount(tallest) : `${Math.round(tallest / 1_000)}k`}</span>
        <span>0</span>
      </div>
      <div className="relative min-w-0 flex-1">
        <div
          role="slider"
          tabIndex={0}
          aria-label="Period"
          aria-description="Use the arrow keys to move, Shift to extend the range, and Enter to filter the list."
          aria-valuemin={1}
          aria-valuemax={buckets.length}
          aria-valuenow={last + 1}
          aria-valuetext={`${period}: ${count}`}
          className={clsx(
            "flex h-10 cursor-crosshair touch-pan-y rounded-xs border-b select-none",
            isStale && "opacity-50",
          )}
          {...handlers}
        >
          {buckets.map(({ from, counts }, index) => (
            <div
              key={from}
              className={clsx(
                "flex min-w-0 flex-1 flex-col justify-end pr-px @2xl:pl-px",
                span && index >= first && index <= last && "bg-accent/15",
              )}
            >
              <Stack counts={counts} parts={parts} tallest={tallest} />
            </div>
          ))}
        </div>
        {span && (
          <div
            role="tooltip"
            className="pointer-events-none absolute top-full floating mt-1 w-max max-w-full px-2.5 py-2"
            style={{ left: `${middle}%`, translate: `-${middle}%` }}
          >
            <p className="font-medium text-ink">{count}</p>
            <p>{period}</p>
            <p className="text-ink">
              <PartCounts parts={parts} counts={pointed.counts} />
            </p>
            <p className="mt-1">Click, drag or press Enter to filter</p>
          </div>
        )}
      </div>
    </div>
  );
}
