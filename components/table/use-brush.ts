import { useState, type DOMAttributes, type KeyboardEvent, type PointerEvent } from "react";
import { merged, type Bucket, type Period } from "@/lib/client/histogram";

interface Brush {
  /** The first and last of the buckets that are pointed at. */
  span: [number, number] | null;
  handlers: DOMAttributes<HTMLElement>;
}

/** Chooses a run of buckets, by the pointer or by keys. */
export function useBrush(buckets: Bucket[], onChoose: (period: Period) => void): Brush {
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
