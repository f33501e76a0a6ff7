import type { Quirks } from "@/simulator/control/quirks";
import { mapInSlices } from "@/simulator/http/in-slices";
import { Refusal } from "@/simulator/http/refusal";
import { compareKeys, type Key } from "@/simulator/incidents/list/keys";
import type { Fields } from "@/simulator/incidents/records";
import type { ListParameters, Order } from "./list-parameters";

const maxRecords = 3000;

/** An array, or anything else that can give a part of itself. */
export interface Rows<Row> {
  length: number;
  slice(start: number, end: number): Row[];
}

interface List<Row> {
  rows: Row[];
  searched: (row: Row) => unknown[];
  present: (row: Row) => Fields;
  /** Clients page by `device_id`, and presenting a large fleet for each page would stall the server. */
  deviceId?: (row: Row) => unknown;
}

function holds(value: unknown, text: string): boolean {
  if (Array.isArray(value)) return value.some((element) => holds(element, text));
  return typeof value === "string" && value.toLowerCase().includes(text);
}

function keyOf(value: unknown): Key {
  if (typeof value === "string") return value.toLowerCase();
  return typeof value === "number" || typeof value === "boolean" ? Number(value) : -Infinity;
}

function ordered<Row>({ rows, present, deviceId }: List<Row>, { field, descending }: Order): Row[] {
  const valueOf = field === "device_id" && deviceId ? deviceId : (row: Row) => present(row)[field];
  return rows
    .map((row) => ({ row, key: keyOf(valueOf(row)) }))
    .sort((left, right) => compareKeys(left.key, right.key) * (descending ? -1 : 1))
    .map(({ row }) => row);
}

export function listPage<Row>(
  query: ListParameters,
  quirks: Quirks,
  list: List<Row>,
): Promise<Response> {
  const text = query.$search?.toLowerCase();
  const found = text ? list.rows.filter((row) => holds(list.searched(row), text)) : list.rows;
  const rows = query.$orderby ? ordered({ ...list, rows: found }, query.$orderby) : found;
  return pageOf(query, quirks, rows, list.present);
}

export function pageBounds(
  quirks: Quirks,
  top: number | undefined,
  skip: number = 0,
): [start: number, end: number] {
  if ((top ?? 0) > (quirks.refuseTopAbove ?? Infinity))
    throw new Refusal(400, "The page is too large.");
  const start = quirks.ignoreCursor ? 0 : skip;
  const size = Math.min(top ?? Infinity, quirks.largestPage ?? Infinity, maxRecords);
  return [start, Math.min(start + size, quirks.skipStopsAt3000 ? maxRecords : Infinity)];
}

export async function pageOf<Row>(
  query: ListParameters,
  quirks: Quirks,
  rows: Rows<Row>,
  present: (row: Row) => Fields,
): Promise<Response> {
  const page = rows.slice(...pageBounds(quirks, query.$top, query.$skip));
  const total = query.$count ? rows.length : null;
  return Response.json({ data: await mapInSlices(page, present), total_items: total });
}
