import { sql, type Expression } from "kysely";
import { withinScope } from "@/lib/db/columns";
import type { Db } from "@/lib/db/engines";
import type { FacetCount, RecordKey } from "@/lib/model/list";
import { withoutField, type Search } from "@/lib/model/search/parse";
import { countOf } from "./counts";
import { searchTest } from "./filter";
import { Order } from "./order";
import { countableSql, type ListSource, type Reached } from "./source";
import { wordTestFor, type WordTest } from "./words";

const MOST_FACET_VALUES = 50;

export interface PageRequest {
  sort?: string | undefined;
  limit: number;
  cursor?: string | undefined;
}

/** The rows of a list that match a search, in the accounts that may be reached. */
export class ListQuery<Item> {
  static async open<Item>(
    db: Db,
    source: ListSource<Item>,
    reached: Reached & { now: number },
    search: Search,
  ): Promise<ListQuery<Item>> {
    return new ListQuery(db, source, reached, search, await wordTestFor(db, source, search));
  }

  private constructor(
    readonly db: Db,
    readonly source: ListSource<Item>,
    private readonly reached: Reached & { now: number },
    readonly search: Search,
    private readonly wordTest: WordTest,
  ) {}

  async page({
    sort,
    limit,
    cursor,
  }: PageRequest): Promise<{ items: Item[]; nextCursor: string | null }> {
    const order = new Order(this.source, sort);
    const { rows } = await sql<never>`
      select * ${this.matching()} and ${order.after(cursor)}
      order by ${order.clause} limit ${limit + 1}
    `.execute(this.db);
    const [nextCursor = null] =
      rows.length > limit
        ? rows.slice(limit - 1, limit).map((last) => order.cursorAfter(last))
        : [];
    return {
      items: await this.source.toItems(rows.slice(0, limit), this.db),
      nextCursor,
    };
  }

  async total(): Promise<number> {
    const query = sql<{ total: number }>`select count(*) as total ${this.matching()}`;
    return countOf(this.db, query, this.source.follows);
  }

  async totalsByAccount(): Promise<Map<string, number>> {
    const { rows } = await sql<{ account: string; total: number }>`
      select account, count(*) as total ${this.matching()} group by account
    `.execute(this.db);
    return new Map(rows.map(({ account, total }) => [account, total]));
  }

  async keys(sort: string | undefined): Promise<RecordKey[]> {
    const { clause } = new Order(this.source, sort);
    const query = sql<RecordKey>`select account, id ${this.matching()} order by ${clause}`;
    return (await query.execute(this.db)).rows;
  }

  /** A choice field gives all its choices in their order, a text field its commonest values. */
  async facet(name: string): Promise<FacetCount[]> {
    const field = this.source.list.fields[name];
    const counts = await this.countBy(name, withoutField(this.search, name));
    if (field?.kind === "choice") {
      return Object.entries(field.choices)
        .map(([value, label]) => {
          const count = counts.find((row) => row.value === value)?.count ?? 0;
          return { value, label, count };
        })
        .filter(({ value, count }) => value !== "unknown" || count > 0);
    }
    const labelFor = field?.kind === "text" ? field.facetLabel : undefined;
    return counts.map(({ value, count }) => ({ value, label: labelFor?.(value) ?? value, count }));
  }

  private async countBy(name: string, search: Search): Promise<{ value: string; count: number }[]> {
    const place = countableSql(this.source, name);
    const matching = this.matching(search);
    const values =
      "terms" in place
        ? sql`select value as folded, label from ${sql.table(place.terms)}
            where field = ${name} and (account, id) in (select account, id ${matching})`
        : sql`select ${sql.ref(place.column)} as folded,
            ${sql.ref(place.label ?? place.column)} as label ${matching}`;
    const { rows } = await sql<{ value: string; count: number }>`
      select min(label) as value, count(*) as count from (${values}) as found
      where folded <> '' group by folded having min(label) is not null
      order by count desc, folded limit ${MOST_FACET_VALUES}
    `.execute(this.db);
    return rows;
  }

  /** The `from` and `where` of a statement on the matching rows. */
  matching(search: Search = this.search): Expression<unknown> {
    const { scope, only, now } = this.reached;
    const table = sql.table(this.source.table);
    const derived = Object.entries(this.source.derived?.(now) ?? {}).map(
      ([name, value]) => sql`${value} as ${sql.ref(name)}`,
    );
    const rows = derived.length > 0 ? sql`(select *, ${sql.join(derived)} from ${table})` : table;
    const visible =
      this.source.visible?.(this.reached) ??
      sql`${withinScope(scope)} and ${withinScope(only === undefined ? "all" : [only])}`;
    return sql`from ${rows} as listed
      where ${visible} and ${searchTest(this.source, search, this.wordTest)}`;
  }
}
