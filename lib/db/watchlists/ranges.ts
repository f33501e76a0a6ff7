// A list's indicators are a set of ranges. A set is written in small steps and then named by its
// list, so that 50,000 hold up neither other requests nor other writers, and change all at once.
import { randomUUID } from "node:crypto";
import { setImmediate as yieldToRequests } from "node:timers/promises";
import { sql, type RawBuilder } from "kysely";
import { insertAll } from "@/lib/db/engine/bulk-writes";
import { inBatches } from "@/lib/db/engine/columns";
import { inTransaction, jsonRows, lookUp, type Db } from "@/lib/db/engine/database";
import { toIso } from "@/lib/model/time/time";
import type { Indicator } from "@/lib/model/watchlists/indicator";
import { rangesOf } from "@/lib/model/watchlists/terms";

const AT_ONCE = 1_000;

/** A subquery with the columns `type`, `indicator`, `field`, `first` and `last`. */
export type Ranges = RawBuilder<unknown>;

export async function givenRanges(db: Db, indicators: readonly Indicator[]): Promise<Ranges> {
  const rows: string[][] = [];
  for (const batch of inBatches(indicators, AT_ONCE)) {
    for (const one of batch)
      for (const { field, first, last } of rangesOf(one))
        rows.push([one.type, one.value, field, first, last]);
    await yieldToRequests();
  }
  return jsonRows(db, ["type", "indicator", "field", "first", "last"], rows);
}

export function storedRanges(watchlist: string): Ranges {
  return sql`select type, indicator, field, first, last from "watchedRanges"
    where "rangeSet" = (select "rangeSet" from watchlists where id = ${watchlist})`;
}

/** Joins the ranges `given` with the terms in them, as `term`. */
export function termsInRange(db: Db, table: "incidentTerms" | "eventTerms"): RawBuilder<unknown> {
  const on = sql`term.field = given.field and term.value between given.first and given.last`;
  return lookUp(db, table, "term", on);
}

/** In the order in which they were given. */
export function indicatorsOf(
  db: Db,
  watchlist: string,
): Promise<(Indicator & { addedAt: number })[]> {
  return db
    .selectFrom("watchedRanges")
    .select(["type", "indicator as value", "addedAt"])
    .where(
      "rangeSet",
      "=",
      db.selectFrom("watchlists").select("rangeSet").where("id", "=", watchlist),
    )
    .where(sql`position % 2`, "=", 0)
    .orderBy("position")
    .execute();
}

/** It begins with the time, which tells a set that is being written from one that a crash left. */
export const newRangeSet = (now: number): string => `${toIso(now)} ${randomUUID()}`;

export async function writeRanges(
  db: Db,
  rangeSet: string,
  indicators: readonly Indicator[],
  addedAtOf: (one: Indicator) => number,
): Promise<void> {
  for (const batch of inBatches([...indicators.entries()], AT_ONCE)) {
    const rows = batch.flatMap(([index, one]) =>
      rangesOf(one).map((range, nth) => ({
        ...range,
        rangeSet,
        position: 2 * index + nth,
        type: one.type,
        indicator: one.value,
        addedAt: addedAtOf(one),
      })),
    );
    await inTransaction(db, rangeSet, (trx) => insertAll(trx, "watchedRanges", rows));
    await yieldToRequests();
  }
}

/** Does nothing to a set that a list names. */
export async function dropUnusedRanges(db: Db, rangeSet: string): Promise<void> {
  const { last } = await db
    .selectFrom("watchedRanges")
    .select(({ fn }) => fn.max<number | null>("position").as("last"))
    .where("rangeSet", "=", rangeSet)
    .where("rangeSet", "not in", db.selectFrom("watchlists").select("rangeSet"))
    .executeTakeFirstOrThrow();
  for (let end = last ?? -1; end >= 0; end -= 2 * AT_ONCE) {
    await db
      .deleteFrom("watchedRanges")
      .where("rangeSet", "=", rangeSet)
      .where("position", ">", end - 2 * AT_ONCE)
      .execute();
    await yieldToRequests();
  }
}

export async function dropAbandonedRanges(db: Db, before: number): Promise<void> {
  const sets = await db
    .selectFrom("watchedRanges")
    .select("rangeSet")
    .distinct()
    .where("rangeSet", "<", toIso(before))
    .execute();
  for (const { rangeSet } of sets) await dropUnusedRanges(db, rangeSet);
}
