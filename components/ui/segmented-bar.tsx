import type { ReactNode } from "react";

interface Props {
  total: number;
  done: number;
  /** The same in words, for a screen reader. */
  text: string;
  segments: { name: string; count: number; colour: string }[];
}

export function SegmentedBar({ total, done, text, segments }: Props): ReactNode {
  return (
    <div
      role="progressbar"
      aria-label="Progress"
      aria-valuemax={total}
      aria-valuenow={done}
      aria-valuetext={text}
      className="flex h-1.5 overflow-hidden rounded-full bg-line"
    >
      {segments.map(({ name, count, colour }) => (
        <div
          key={name}
          className={`${colour} motion-safe:transition-[width]`}
          // One failure in ten thousand must still be seen.
          style={{ width: `${(100 * count) / total}%`, minWidth: count > 0 ? 3 : 0 }}
        />
      ))}
    </div>
  );
}
