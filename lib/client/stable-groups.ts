// Wraps groups as the rows of a stable list, so that they also keep their positions.
import { keyOf, type ListPage } from "@/lib/model/lists/list";
import type { Group, Groups } from "@/lib/model/lists/list-summaries";
import { quote } from "@/lib/model/search/tokens";
import { withFirstPage, withRecheck, type StableList } from "./stable-list";

export interface GroupRow extends Omit<Group, "value" | "label"> {
  account: null;
  /** The term that lists it, such as `host:WS-1`. */
  id: string;
  /** Null for the records that have no value. */
  label: string | null;
}

/** Records with no value form a group on the first page. The cursor is the next offset. */
export function pageOfGroups(groups: Groups, field: string, offset: number): ListPage<GroupRow> {
  const { ungrouped: count, asOf, incomplete } = groups;
  const items: GroupRow[] = groups.items.map(({ value, ...group }) => ({
    ...group,
    account: null,
    id: `${field}:${quote(value)}`,
  }));
  const end = offset + items.length;
  if (offset === 0 && count > 0) {
    items.push({
      account: null,
      id: `${field}:none`,
      label: null,
      count,
      counts: {},
      latest: null,
    });
  }
  return {
    items: items.sort((one, other) => other.count - one.count),
    total: groups.total + Math.sign(count),
    nextCursor: end < groups.total ? String(end) : null,
    asOf,
    incomplete,
  };
}

/** Merges a fresh first page. If that is the only page, any group missing from it is now empty. */
export function withGroupsRead(
  current: StableList<GroupRow>,
  page: ListPage<GroupRow>,
  readAt: number,
): StableList<GroupRow> {
  const updated = withFirstPage(current, page, readAt);
  if (page.nextCursor !== null) return updated;
  const present = new Set(page.items.map(keyOf));
  const emptied = updated.rows.filter(({ key }) => !present.has(key));
  return withRecheck(updated, {
    keys: emptied.map(({ key }) => key),
    matching: [],
    others: emptied.map(({ item }) => ({ ...item, count: 0, counts: {} })),
  });
}
