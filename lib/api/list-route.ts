import { z } from "zod";
import { limits } from "@/lib/model/limits";
import {
  facetCount,
  missingData,
  isoTime,
  type ListDefinition,
  type ListPage,
} from "@/lib/model/lists/list";
import { groups, histogram } from "@/lib/model/lists/list-summaries";
import type { Access } from "./route";

export const pageSize = z.coerce
  .number("must be a number")
  .int("must be a whole number")
  .min(1, "must be at least 1")
  .max(limits.pageSize, `must be at most ${limits.pageSize}`)
  .default(50);

export const listQuery = z.object({
  q: z.string().default("").describe("A search; without one the list holds everything"),
  account: z.string().optional().describe("One account; by default all that you may reach"),
  sort: z.string().optional().describe("A sort's name, with `-` before it for descending"),
  limit: pageSize,
  cursor: z.string().optional().describe("The `nextCursor` of the page before"),
  facets: z.string().optional().describe("Fields to count by, with commas, or `true` for all"),
  format: z
    .enum(["json", "csv", "ids"], "must be json, csv or ids")
    .default("json")
    .describe("`csv` and `ids` hold every matching row; `ids` only its `account` and `id`"),
});
export type ListQuery = z.infer<typeof listQuery>;

export interface ListRoute<Item> {
  method: "GET";
  path: `/${string}`;
  summary: string;
  description?: string;
  permission: Exclude<Access, "public">;
  list: ListDefinition;
  query: typeof listQuery;
  response: z.ZodType<ListPage<Item>>;
}

export function listPage<Item>(item: z.ZodType<Item>): z.ZodType<ListPage<Item>> {
  return z.object({
    items: z.array(item),
    total: z.number(),
    nextCursor: z.string().nullable(),
    asOf: isoTime.nullable(),
    incomplete: z.array(missingData),
    facets: z.record(z.string(), z.array(facetCount)).optional(),
  });
}

export function listRoute<Item>({
  item,
  ...declaration
}: Pick<ListRoute<Item>, "path" | "summary" | "description" | "permission" | "list"> & {
  item: z.ZodType<Item>;
}): ListRoute<Item> {
  return { method: "GET", query: listQuery, response: listPage(item), ...declaration };
}

/** A route that sums up the rows of a list that match a search. */
interface SummaryRoute<Query, Result> extends Pick<
  ListRoute<unknown>,
  "method" | "path" | "summary" | "permission"
> {
  query: Query;
  response: Result;
}

const histogramQuery = listQuery.pick({ q: true, account: true });
export type HistogramRoute = SummaryRoute<typeof histogramQuery, typeof histogram>;

export function histogramRoute({ path, permission, list }: ListRoute<unknown>): HistogramRoute {
  const summary = `Count matching ${list.noun.many} over time: the search's period, or up to 30 days`;
  return {
    method: "GET",
    path: `${path}/histogram`,
    summary,
    permission,
    query: histogramQuery,
    response: histogram,
  };
}

const groupsQuery = histogramQuery.extend({
  by: z.string().describe("A text field that has a facet"),
  limit: pageSize,
  offset: z.coerce.number().int().min(0).max(10_000_000).default(0),
});
export type GroupsRoute = SummaryRoute<typeof groupsQuery, typeof groups>;

export function groupsRoute({ path, permission, list }: ListRoute<unknown>): GroupsRoute {
  const summary = `Group matching ${list.noun.many} by a field, largest group first`;
  return {
    method: "GET",
    path: `${path}/groups`,
    summary,
    permission,
    query: groupsQuery,
    response: groups,
  };
}
