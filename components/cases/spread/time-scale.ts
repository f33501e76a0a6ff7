import { tzOffset } from "@date-fns/tz";
import { DAY, HOUR, MINUTE } from "@/lib/model/time/time";
import { formatAge, formatClock, formatDate, formatTick } from "@/lib/model/time/time-format";
import { textWidth } from "./space";

export interface Tick {
  x: number;
  text: string;
  /** Where the text starts, which near an edge is not half its width before `x`. */
  left: number;
  width: number;
}

export interface TimeScale {
  xOf: (time: number) => number;
  ticks: Tick[];
  /** Quiet stretches that the axis leaves out. */
  breaks: Tick[];
}

interface Period {
  from: number;
  to: number;
}

const steps = [
  ...[1, 2, 5, 10, 15, 30].map((count) => count * MINUTE),
  ...[1, 2, 3, 6, 12].map((count) => count * HOUR),
  ...[1, 2, 7, 14, 30].map((count) => count * DAY),
];
const [edge, tickSpacing] = [16, 96];

const stepFor = (least: number): number =>
  steps.find((step) => step >= least) ?? Math.ceil(least / DAY) * DAY;
const lengthOf = (periods: Period[]): number =>
  periods.reduce((sum, { from, to }) => sum + to - from, 0);

/** Cuts out the gaps that dwarf all the rest, which would else be squeezed into a few pixels. */
function busyPeriods(times: number[], maxBreaks: number): Period[] {
  const whole = { from: times[0] ?? 0, to: times.at(-1) ?? 0 };
  const gaps = times
    .map((to, index) => ({ from: times[index - 1] ?? to, to }))
    .sort((one, other) => lengthOf([other]) - lengthOf([one]))
    .slice(0, maxBreaks);
  while (gaps.length > 0) {
    const busy = lengthOf([whole]) - lengthOf(gaps);
    if (busy > 0 && lengthOf(gaps.slice(-1)) >= Math.max(HOUR, 3 * busy)) break;
    gaps.pop();
  }
  gaps.sort((one, other) => one.from - other.from);
  return [...gaps, { from: whole.to }].map((gap, index) => ({
    from: gaps[index - 1]?.to ?? whole.from,
    to: gap.from,
  }));
}

/** The times in a period at which the zone's clocks show a multiple of the step. */
function roundTimes({ from, to }: Period, step: number, zone: string): number[] {
  const offsetAt = (time: number): number => tzOffset(zone, new Date(time)) * MINUTE;
  const offset = offsetAt(from);
  const times: number[] = [];
  for (let wall = Math.ceil((from + offset) / step) * step; wall - offset <= to; wall += step) {
    times.push(step > HOUR ? wall - offsetAt(wall - offset) : wall - offset);
  }
  return times.filter((time) => time >= from && time <= to);
}

/** Maps `times`, which are in order, onto a width in pixels. */
export function timeScale(times: number[], width: number, zone: string): TimeScale {
  if (times.length === 0) return { xOf: () => width / 2, ticks: [], breaks: [] };
  const isNarrow = width < 400;
  const breakWidth = isNarrow ? 44 : 96;
  const busy = busyPeriods(times, Math.min(3, Math.floor((width + 90) / 280)));
  // The ends are rounded, so that most new incidents move none of the others.
  const grain = stepFor(lengthOf(busy) / 16);
  const periods = busy.map(({ from, to }) => ({
    from: Math.floor(from / grain) * grain,
    to: (Math.floor(to / grain) + 1) * grain,
  }));
  // The labels of the last marks need room on their right.
  const room = width - 2 * edge - (width > 560 ? 120 : 0) - breakWidth * (periods.length - 1);
  const rate = room / lengthOf(periods);
  const startOf = (index: number): number =>
    edge + lengthOf(periods.slice(0, index)) * rate + index * breakWidth;

  function xOf(time: number): number {
    const index = periods.findLastIndex(({ from }) => from <= time);
    return Math.round(startOf(index) + (time - (periods[index]?.from ?? time)) * rate);
  }
  function tickAt(x: number, text: string): Tick {
    const size = textWidth(text);
    return { x, text, width: size, left: Math.max(0, Math.min(x - size / 2, width - size)) };
  }

  const breaks = busy.slice(1).map(({ from }, index) => {
    const length = formatAge(busy[index]?.to ?? from, from);
    const text = isNarrow ? `+${length}` : `${length} later`;
    return tickAt(startOf(index + 1) - breakWidth / 2, text);
  });

  const step = stepFor(Math.min(tickSpacing, room / 3) / rate);
  const tickTimes = periods.flatMap((period) => {
    const round = roundTimes(period, step, zone);
    return round.length > 0 ? round : [period.from];
  });
  const ticks: Tick[] = [];
  // The axis's caption gives the first day, so only a new day needs its date.
  let day = formatDate(times[0] ?? 0, zone);
  for (const time of tickTimes) {
    const isNewDay = formatDate(time, zone) !== day;
    const text =
      step >= DAY || isNewDay
        ? formatTick(time, step >= DAY ? 7 * step : 0, zone)
        : formatClock(time, zone);
    const tick = tickAt(xOf(time), text);
    const touches = (other: Tick): boolean =>
      tick.left < other.left + other.width + 6 && other.left < tick.left + tick.width + 6;
    if ([...ticks.slice(-1), ...breaks].some(touches)) continue;
    ticks.push(tick);
    day = formatDate(time, zone);
  }

  return { xOf, ticks, breaks };
}
