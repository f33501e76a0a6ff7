import type { Quirks } from "@/simulator/control/quirks";
import { Refusal } from "@/simulator/http/refusal";
import { only, type Fields, type Row } from "@/simulator/incidents/records";
import { day } from "@/simulator/world/time";
import { boundary, type Sortable } from "./collection";
import { cursorAt, parseCursor } from "./cursor";
import { asKey } from "./keys";
import type { ListParameters } from "./parameters";

interface Source<Item extends Row> {
  name: string;
  rows: Sortable<Item>;
  present: (row: Item) => Fields;
}

const defaultDays = 30;
const defaultLimit = 100;

function refuseUnsupported(parameters: ListParameters, quirks: Quirks): void {
  const { sortBy, startAfter, duration = 0 } = parameters;
  if (startAfter !== undefined && !sortBy) throw new Refusal(400, "startAfter needs sortBy.");
  if (quirks.refuseSortById && sortBy?.[0] === "id") throw new Refusal(400, "Cannot sort by id.");
  if (quirks.longestDurationDays !== null && duration > quirks.longestDurationDays) {
    throw new Refusal(400, `duration may be at most ${quirks.longestDurationDays}D.`);
  }
}

function pageOf<Item extends Row>(
  ascending: Item[],
  { sortBy = [], sortOrder, startAfter, limit = defaultLimit }: ListParameters,
  quirks: Quirks,
  tickMs: number,
): Item[] {
  const size = Math.min(limit, quirks.largestPage ?? limit);
  const followed = startAfter !== undefined && !quirks.ignoreCursor;
  const side = followed ? parseCursor(startAfter, sortBy, tickMs) : undefined;
  if (sortOrder === "desc") {
    const end = side ? boundary(ascending, (row) => side(row) < 0) : ascending.length;
    return ascending.slice(Math.max(0, end - size), end).reverse();
  }
  const start = side ? boundary(ascending, (row) => side(row) <= 0) : 0;
  return ascending.slice(start, start + size);
}

function grouped<Item extends Row>(
  page: Item[],
  field: string | undefined,
  present: (row: Item) => Fields,
): Fields {
  const groups = new Map<string, Fields[]>(field ? [] : [["_default", []]]);
  for (const row of page) {
    const name = String(asKey(field && row.members[field])) || "_default";
    const group = groups.get(name) ?? [];
    group.push(present(row));
    groups.set(name, group);
  }
  return Object.fromEntries(groups);
}

export function listPage<Item extends Row>(
  parameters: ListParameters,
  quirks: Quirks,
  source: Source<Item>,
): Fields {
  refuseUnsupported(parameters, quirks);
  const { query, sortBy, groupBy, fields, limit, duration = defaultDays } = parameters;
  const tickMs = quirks.spacedTimes ? 1000 : 1;
  const since = Date.now() - duration * day;
  const matching = source.rows
    .sorted(sortBy ?? ["timestamp"], tickMs)
    .filter((row) => row.createdAt >= since && (!query || query(row)));
  if (parameters.countOnly) return { count: matching.length };

  const page = pageOf(matching, parameters, quirks, tickMs);
  const present = (row: Item): Fields =>
    fields ? only(source.present(row), fields) : source.present(row);
  const body: Fields = { count: quirks.countIsPageSize ? page.length : matching.length };
  if (groupBy || quirks.groupedLists) body.groups = grouped(page, groupBy, present);
  else body.items = page.map(present);

  const last = page.at(-1);
  if (last && sortBy && limit && !quirks.noStartAfter) {
    body.startAfter = { [source.name]: cursorAt(last, sortBy, tickMs) };
  }
  return body;
}
