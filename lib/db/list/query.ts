import { sql, type Expression, type RawBuilder } from "kysely";
import { withinScope } from "@/lib/db/columns";
import type { Db } from "@/lib/db/engines";
import type { FacetCount, RecordKey } from "@/lib/model/list";
import { withoutField, type Search } from "@/lib/model/search/parse";
import { countsOf } from "./counts";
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
    return (await this.counts(query))[0]?.total ?? 0;
  }

  async totalsByAccount(): Promise<Map<string, number>> {
    const rows = await this.counts(sql<{ account: string; total: number }>`
      select account, count(*) as total ${this.matching()} group by account
    `);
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

  private countBy(name: string, search: Search): Promise<readonly Omit<FacetCount, "label">[]> {
    return this.counts(sql`
      select min(label) as value, count(*) as count from ${this.valuesIn(name, [], search)}
      group by folded having min(label) is not null
      order by count desc, folded limit ${MOST_FACET_VALUES}
    `);
  }

  /** Runs a statement that sums up the matching rows, unless its answer still holds. */
  counts<Row>(statement: RawBuilder<Row>): Promise<readonly Row[]> {
    return countsOf(this.db, statement, this.source.follows);
  }

  /** The matching rows, once for each value that they have in a field: `folded`, `label` and `more`. */
  valuesIn(
    field: string,
    more: Expression<unknown>[] = [],
    search: Search = this.search,
  ): Expression<unknown> {
    const place = countableSql(this.source, field);
    const columns = sql.join([sql`account, id`, ...more]);
    if ("column" in place) {
      const [folded, label] = [sql.ref(place.column), sql.ref(place.label ?? place.column)];
      return sql`(select ${columns}, ${folded} as folded, ${label} as label
        ${this.matching(search)} and ${folded} <> '') as found`;
    }
    // A cross join, or SQLite would go through the field's values in all records, matching or not.
    return sql`(select record.*, term.value as folded, term.label
      from (select ${columns} ${this.matching(search)}) as record
      cross join ${sql.table(place.terms)} as term
      where term.account = record.account and term.id = record.id and term.field = ${field}) as found`;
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
