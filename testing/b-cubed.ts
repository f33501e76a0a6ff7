export interface Placed {
  /** The group that it truly belongs to, and the one that it was put in. Null is a group of one. */
  truth: string | null;
  found: string | null;
}

/**
 * For each of `scored`: the share of its found group that truly belongs with it (precision), and the
 * share of its true group that was found with it (recall). Groups are counted over `all`.
 */
export function bCubed<Item extends Placed>(all: Item[], scored = all) {
  const sums = { precision: 0, recall: 0 };
  for (const item of scored) {
    const isWith = (by: keyof Placed) => (other: Item) =>
      other === item || (item[by] !== null && other[by] === item[by]);
    const found = all.filter(isWith("found"));
    const right = found.filter(isWith("truth")).length;
    sums.precision += right / found.length;
    sums.recall += right / all.filter(isWith("truth")).length;
  }
  return { precision: sums.precision / scored.length, recall: sums.recall / scored.length };
}
