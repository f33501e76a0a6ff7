import type { Lane } from "./graph";

/** A line of the picture: one lane, or several alike ones folded together. */
export type Row =
  | { type: "lane"; key: string; lanes: [Lane]; isNested: boolean }
  | { type: "fold"; key: string; lanes: [Lane, ...Lane[]]; isOpen: boolean };

export const maxRows = 8;

/** The largest groups of one kind are folded first, and only until the rest fit. */
function foldsOf(lanes: Lane[]): Map<Lane["kind"], Lane[]> {
  const groups = new Map<Lane["kind"], Lane[]>();
  for (const lane of lanes.filter(({ standsOut }) => !standsOut)) {
    const group = groups.get(lane.kind);
    if (group) group.push(lane);
    else groups.set(lane.kind, [lane]);
  }
  const folds = new Map<Lane["kind"], Lane[]>();
  let rowCount = lanes.length;
  for (const [kind, group] of [...groups].sort(([, one], [, other]) => other.length - one.length)) {
    if (rowCount <= maxRows || group.length < 2) break;
    folds.set(kind, group);
    rowCount -= group.length - 1;
  }
  return folds;
}

/** A fold stands where its first lane would. Opened, it stays there and its lanes follow. */
export function rowsOf(lanes: Lane[], opened: ReadonlySet<string>): Row[] {
  const folds = foldsOf(lanes);
  const alone = (lane: Lane, isNested: boolean): Row => ({
    type: "lane",
    key: lane.key,
    lanes: [lane],
    isNested,
  });
  return lanes.flatMap((lane): Row[] => {
    const group = lane.standsOut ? undefined : folds.get(lane.kind);
    if (!group) return [alone(lane, false)];
    if (group[0] !== lane) return [];
    const key = `fold ${lane.kind}`;
    const isOpen = opened.has(key);
    return [
      { type: "fold", key, lanes: [lane, ...group.slice(1)], isOpen },
      ...(isOpen ? group.map((one) => alone(one, true)) : []),
    ];
  });
}
