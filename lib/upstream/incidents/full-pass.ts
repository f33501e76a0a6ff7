import { formatCount } from "@/lib/model/text/words";
import { isRefusedQuery } from "@/lib/upstream/failure";
import { text } from "@/lib/upstream/lenient";
import { shareOf, type PageConsumer, type PassSummary } from "@/lib/upstream/pages";
import { PAGE_SIZE, type Collection } from "./collection";

async function passInOrder(
  collection: Collection,
  order: string[],
  take: PageConsumer,
): Promise<PassSummary> {
  const query = { sortBy: order.join(","), sortOrder: "asc", limit: PAGE_SIZE };
  const ids = new Set<string>();
  const takePage = (startAfter?: string, counted?: number | null): ReturnType<Collection["page"]> =>
    take(async () => {
      const page = await collection.page({ ...query, startAfter });
      return { ...page, progress: shareOf(ids.size + page.records.length, counted ?? page.total) };
    });
  let page = await takePage();
  const { total } = page;
  let { unreadable } = page;

  // A short page is not the end, because the upstream may allow fewer than were asked for.
  for (let last = page.records.at(-1); last; last = page.records.at(-1)) {
    const known = ids.size;
    for (const { id } of page.records) ids.add(id);
    if (ids.size === known) break;
    const { raw } = last;
    const startAfter = order.map((field) => text.parse(raw[field]) ?? "").join(",");
    const endedUnreadable = page.unreadableAtEnd;
    page = await takePage(startAfter, total);
    // Those after the last record with an id come again on this page.
    unreadable += Math.max(0, page.unreadable - endedUnreadable);
  }

  const read = ids.size + unreadable;
  if (total !== null && read < total) {
    const shortfall = `it counts ${formatCount(total)} and gave ${formatCount(read)}`;
    return { ids, unreadable, shortfall };
  }
  const stuck = total === null && page.records.length >= page.limit;
  return { ids, unreadable, shortfall: stuck ? "it gave the same page twice" : null };
}

/** Reads every record. Paging by time alone would lose those that share one. */
export async function readEverything(
  collection: Collection,
  take: PageConsumer,
): Promise<PassSummary> {
  let byId: PassSummary | undefined;
  try {
    byId = await passInOrder(collection, ["id"], take);
    if (byId.shortfall === null) return byId;
  } catch (error) {
    if (!isRefusedQuery(error)) throw error;
  }
  try {
    return await passInOrder(collection, [collection.createdField, "id"], take);
  } catch (error) {
    if (byId && isRefusedQuery(error)) return byId;
    throw error;
  }
}
