import { ListQuery } from "@/lib/db/lists/query";
import { countByField, countByTime, earliestTime } from "@/lib/db/lists/summaries";
import { ACCOUNT, groupFields } from "@/lib/model/lists/list";
import type { Groups, Histogram } from "@/lib/model/lists/list-summaries";
import { invalid } from "@/lib/model/problem";
import { suggestion } from "@/lib/model/search/conditions";
import type { Search } from "@/lib/model/search/parse";
import { DAY, HOUR, MINUTE, toIso } from "@/lib/model/time/time";
import type { Context } from "@/lib/server/core/context";
import { withAccountNames } from "./read-search";
import { openList } from "./serve-list";
import type { ServedList } from "./served-list";

const MAX_BUCKETS = 72;
const DEFAULT_PERIOD = 30 * DAY;
const steps = [MINUTE, 5 * MINUTE, 15 * MINUTE, HOUR, 3 * HOUR, 6 * HOUR, 12 * HOUR, DAY, 7 * DAY];

interface Request {
  q: string;
  account?: string | undefined;
}

/** The times that every match must be after, or before. */
function boundsIn(search: Search, field: "after" | "before"): number[] {
  if (search.type === "all") return search.of.flatMap((term) => boundsIn(term, field));
  if (search.type !== "field" || search.field !== field || search.conditions.length > 1) return [];
  return search.conditions.flatMap((condition) =>
    condition.type === "compare" ? condition.value : [],
  );
}

export async function histogramOf<Item>(
  context: Context,
  served: ServedList<Item>,
  request: Request,
): Promise<Histogram> {
  const { query, asOf, incomplete } = await openList(context, served, request);
  const end = Math.min(context.now() + 1, ...boundsIn(query.search, "before"));
  const asked = boundsIn(query.search, "after");
  const earliest = Math.min((await earliestTime(query)) ?? end, end - HOUR);
  const start = Math.min(
    end - 1,
    asked.length > 0 ? Math.max(...asked) : Math.max(earliest, end - DEFAULT_PERIOD),
  );

  const least = (end - start) / MAX_BUCKETS;
  const step = steps.find((one) => one >= least) ?? Math.ceil(least / DAY) * DAY;
  const from = Math.floor(start / step) * step;
  const length = Math.ceil((end - from) / step);
  const counts = await countByTime(query, from, from + length * step, step);

  const buckets = Array.from({ length }, (_, index) => ({
    from: toIso(from + index * step),
    to: toIso(from + (index + 1) * step),
    counts: Object.fromEntries(
      counts.filter(({ bucket }) => bucket === index).map(({ part, count }) => [part, count]),
    ),
  }));
  const outside = counts.reduce((sum, { bucket, count }) => sum + (bucket < 0 ? count : 0), 0);
  return { buckets, outside, asOf, incomplete };
}

export async function groupsOf<Item>(
  context: Context,
  served: ServedList<Item>,
  { by, ...request }: Request & { by: string; limit: number; offset: number },
): Promise<Groups> {
  const { list } = served.source;
  const field = groupFields(list).includes(by) ? list.fields[by] : undefined;
  if (field?.kind !== "text") {
    throw invalid("by", `there are no groups by "${by}". ${suggestion(by, groupFields(list))}`);
  }
  const { query, asOf, incomplete, ...covered } = await openList(context, served, request);
  const { items, total } = await countByField(query, by, request);
  const valueless: Search = {
    type: "all",
    of: [query.search, { type: "field", field: by, conditions: [{ type: "empty" }] }],
  };
  return {
    items:
      by === ACCOUNT
        ? await withAccountNames(context, items)
        : items.map((item) => ({ ...item, label: field.facetLabel?.(item.value) ?? item.value })),
    total,
    ungrouped: await (
      await ListQuery.open(context, served.source, { ...covered, now: context.now() }, valueless)
    ).total(),
    asOf,
    incomplete,
  };
}
