import { isWorse } from "@/lib/model/incidents/incident";
import { formatCount } from "@/lib/model/text/words";
import type { Point } from "./graph";
import type { Box } from "./space";

/** One incident, or several that crowd, drawn as a bar from the first of them to the last. */
export interface Mark extends Box {
  /** The id of its first incident. */
  key: string;
  row: number;
  points: Point[];
  worst: Point;
  text: string;
  /** Where its incidents really are in time. Neighbours push a mark a little to the side. */
  times: number[];
}

/** Incidents that are too close to be drawn at their own times. */
interface Run {
  start: number;
  end: number;
  left: number;
  width: number;
  isCrowd: boolean;
}

const markSize = 20;
const gap = 4;

const widthOf = (text: string): number => Math.max(markSize, 7 * text.length + 8);

/** "14", "5–9" for neighbours in the timeline, and "×42" for any others. */
function textOf(first: Point, last: Point, count: number): string {
  if (count === 1) return String(first.number);
  const isRange = last.number - first.number === count - 1 && last.number < 100;
  return isRange ? `${first.number}–${last.number}` : `×${formatCount(count)}`;
}

/** A long bar has its label written on it. */
export const holdsLabel = ({ width }: Mark): boolean => width >= 220;

interface Track {
  row: number;
  y: number;
  width: number;
  xOf: (time: number) => number;
}

/** The marks of one row, from its incidents in order of time. */
export function marksOf(points: Point[], { row, y, width, xOf }: Track): Mark[] {
  const xs = points.map(({ time }) => xOf(time));
  const maxSideBySide = width < 400 ? 2 : 4;

  function textFor(start: number, end: number): string {
    const [first, last] = [points[start], points[end - 1]];
    return first && last ? textOf(first, last, end - start) : "";
  }

  function runOf(start: number, end: number): Run {
    const [from, to] = [xs[start] ?? 0, xs[end - 1] ?? 0];
    const isCrowd = end - start > maxSideBySide;
    const size = isCrowd
      ? Math.max(to - from + markSize, widthOf(textFor(start, end)))
      : points.slice(start, end).reduce((sum, one) => sum + widthOf(`${one.number}`) + gap, -gap);
    const left = Math.max(0, Math.min(Math.round((from + to - size) / 2), width - size));
    return { start, end, left, width: size, isCrowd };
  }

  const runs: Run[] = [];
  for (const index of points.keys()) {
    let run = runOf(index, index + 1);
    // A run that has grown may reach the one before it too.
    for (let last = runs.at(-1); last && last.left + last.width + gap > run.left;) {
      run = runOf(last.start, run.end);
      runs.pop();
      last = runs.at(-1);
    }
    runs.push(run);
  }

  function markOf(start: number, end: number, left: number, size: number): Mark {
    const merged = points.slice(start, end);
    const worst = merged.reduce((one, other) =>
      isWorse(other.incident.severity, one.incident.severity) ? other : one,
    );
    return {
      key: (merged[0] ?? worst).incident.id,
      row,
      points: merged,
      worst,
      text: textFor(start, end),
      times: [...new Set(xs.slice(start, end))],
      left,
      top: y - markSize / 2,
      width: size,
      height: markSize,
    };
  }

  return runs.flatMap(({ start, end, left, width: size, isCrowd }) => {
    if (isCrowd) return [markOf(start, end, left, size)];
    let next = left;
    return points.slice(start, end).map(({ number }, offset) => {
      const mark = markOf(start + offset, start + offset + 1, next, widthOf(`${number}`));
      next += mark.width + gap;
      return mark;
    });
  });
}
