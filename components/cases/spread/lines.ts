import type { Link } from "./graph";
import type { Mark } from "./marks";
import type { Box, Space } from "./space";

export interface Corner {
  x: number;
  y: number;
}

/** A link as it is drawn, in straight stretches. An arrow is at its last corner. */
export interface Line {
  key: string;
  link: Link;
  corners: Corner[];
}

/** A mark, and where on it the linked incident is, which matters on a long bar. */
export interface End extends Mark {
  x: number;
}

/** A link between two rows. One that leads to a lane, and not to an incident, has no `to`. */
export interface Span {
  link: Link;
  from: End;
  to: End | undefined;
  toRow: number;
}

/**
 * The fewest links that join every row, taken in the order given. Each row's contact with an
 * outside address is kept besides, because each is a fact to act on.
 */
export function explaining(spans: Span[], rowCount: number): Span[] {
  const parents = Array.from({ length: rowCount }, (_, row) => row);
  function rootOf(row: number): number {
    let root = row;
    while (parents[root] !== root) root = parents[root] ?? root;
    parents[row] = root;
    return root;
  }
  const contacts = new Set<string>();
  return spans.filter(({ link, from, toRow }) => {
    const [one, other] = [rootOf(from.row), rootOf(toRow)];
    parents[other] = one;
    if (link.type !== "contact") return one !== other;
    const pair = `${from.row} ${toRow}`;
    const isNew = from.row !== toRow && !contacts.has(pair);
    contacts.add(pair);
    return isNew;
  });
}

export function stretchesOf(corners: Corner[]): Box[] {
  return corners.slice(1).map((to, index) => {
    const from = corners[index] ?? to;
    return {
      left: Math.min(from.x, to.x) - 1,
      top: Math.min(from.y, to.y) - 1,
      width: Math.abs(from.x - to.x) + 2,
      height: Math.abs(from.y - to.y) + 2,
    };
  });
}

const clearance = 2;
const middleOf = ({ top, height }: Box): number => top + height / 2;

/** Where a line that runs upright towards `y` leaves a mark. */
function upright(mark: End, y: number): Corner {
  const isUp = y < mark.top;
  return { x: mark.x, y: isUp ? mark.top - clearance : mark.top + mark.height + clearance };
}

/** Where a line that runs level towards `x` leaves a mark. */
function level(mark: Box, x: number): Corner {
  const isLeft = x < mark.left;
  return {
    x: isLeft ? mark.left - clearance : mark.left + mark.width + clearance,
    y: middleOf(mark),
  };
}

const isBeside = (mark: Box, x: number): boolean =>
  x < mark.left - 10 || x > mark.left + mark.width + 10;

function routesToLane(from: End, y: number): Corner[][] {
  const end = y + (y < from.top ? 3 : -3);
  const start = upright(from, y);
  const detours = [-18, from.width + 18, -42, from.width + 42].map((offset) => from.left + offset);
  return [
    [start, { x: start.x, y: end }],
    ...detours.map((x) => [level(from, x), { x, y: middleOf(from) }, { x, y: end }]),
  ];
}

function routesToMark(from: End, to: End, rowHeight: number): Corner[][] {
  const [fromY, toY] = [middleOf(from), middleOf(to)];
  const [start, end] = [upright(from, toY), upright(to, fromY)];
  const half = (Math.sign(toY - fromY) * rowHeight) / 2;
  const sides = [
    Math.min(from.left, to.left) - 16,
    Math.max(from.left + from.width, to.left + to.width) + 16,
  ];
  return [
    ...(Math.abs(start.x - end.x) <= 20 ? [[start, end]] : []),
    ...(isBeside(to, start.x) ? [[start, { x: start.x, y: toY }, level(to, start.x)]] : []),
    ...(isBeside(from, end.x) ? [[level(from, end.x), { x: end.x, y: fromY }, end]] : []),
    ...[toY - half, fromY + half].map((y) => [start, { x: start.x, y }, { x: end.x, y }, end]),
    ...sides.map((x) => [level(from, x), { x, y: fromY }, { x, y: toY }, level(to, x)]),
  ];
}

export interface Surroundings {
  /** A line through a mark would seem to link it, so that is avoided most. */
  marks: Space;
  /** The lines so far. The new one is added. */
  lines: Space;
  rowHeight: number;
}

export function lineOf(span: Span, { marks, lines, rowHeight }: Surroundings): Line {
  const { link, from, to, toRow } = span;
  const routes = to
    ? routesToMark(from, to, rowHeight)
    : routesToLane(from, (toRow + 0.5) * rowHeight);
  const costOf = (route: Corner[]): number =>
    stretchesOf(route).reduce(
      // Lines may cross at little cost, but one that runs along another cannot be seen.
      (sum, box) =>
        sum + 10 * marks.crossings(box) + (box.width > box.height ? 3 : 1) * lines.crossings(box),
      route.length +
        (Math.abs((route[0]?.x ?? 0) - from.x) +
          Math.abs((route.at(-1)?.x ?? 0) - (to ?? from).x)) /
          40,
    );
  const { route } = routes
    .filter((one) => one.every(({ x }) => x >= 2 && x <= marks.width - 2))
    .map((one) => ({ route: one, cost: costOf(one) }))
    .reduce((best, one) => (one.cost < best.cost ? one : best));
  for (const box of stretchesOf(route)) lines.take(box);
  const isInward = link.type === "contact" && link.addressIs === "source";
  return {
    key: `${from.key} ${toRow}`,
    link,
    corners: isInward ? route.toReversed() : route,
  };
}
