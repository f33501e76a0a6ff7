import { sql, type CompiledQuery, type Expression, type RawBuilder } from "kysely";
import { withinScope } from "@/lib/db/engine/columns";
import { isPostgres, type Db } from "@/lib/db/engine/database";
import { Searcher, stopPoint, type Admission } from "@/lib/db/engine/searcher";
import type { ListDefinition, RecordKey } from "@/lib/model/lists/list";
import { mentions, type Search } from "@/lib/model/search/parse";
import type { Caller } from "@/lib/threads/time-limit";
import { countsOf } from "./counts";
import { searchPredicate } from "./filter";
import { Order } from "./order";
import type { CoveredAccounts, ListSource, Predicate } from "./source";
import { plainWordTest, wordPredicateFor, type WordPredicate } from "./words";

export interface PageRequest {
  sort?: string | undefined;
  limit: number;
  cursor?: string | undefined;
}

const MAX_QUICK_CHOICES = 6;

/** How many fixed choices a search names, as `-status:closed` does. Infinite if it has other terms. */
function choicesIn(list: ListDefinition, search: Search): number {
  if (search.type === "word") return Infinity;
  if (search.type === "field") {
    const field = list.fields[search.field];
    return field?.kind === "choice" && field.facet !== false ? search.conditions.length : Infinity;
  }
  return [search.of].flat().reduce((sum, part) => sum + choicesIn(list, part), 0);
}

async function preparedFor<Item>(
  db: Db,
  source: ListSource<Item>,
  covered: CoveredAccounts & { now: number },
  searches: readonly Search[],
): Promise<ListSource<Item>> {
  const fields = { ...source.fields };
  for (const [field, prepare] of Object.entries(source.prepared ?? {}))
    if (searches.some((search) => mentions(search, field)))
      fields[field] = await prepare(db, covered);
  return { ...source, fields };
}

/** For each search, a test of one row of `listed`. It is for a few rows that are found some other way. */
export async function rowTests(
  db: Db,
  source: ListSource,
  covered: CoveredAccounts & { now: number },
  searches: readonly Search[],
): Promise<Predicate[]> {
  const prepared = await preparedFor(db, source, covered, searches);
  return searches.map((search) => searchPredicate(prepared, search, plainWordTest(db), true));
}

/** The rows of a list that match a search, within the accounts that the person can access. */
export class ListQuery<Item> {
  static async open<Item>(
    caller: Caller & { db: Db },
    source: ListSource<Item>,
    covered: CoveredAccounts & { now: number },
    search: Search,
  ): Promise<ListQuery<Item>> {
    const searcher = new Searcher(caller.db, caller);
    const wordTest = await wordPredicateFor(searcher, source, search);
    const prepared = await preparedFor(caller.db, source, covered, [search]);
    return new ListQuery(caller.db, searcher, prepared, covered, search, wordTest);
  }

  private constructor(
    readonly db: Db,
    private readonly searcher: Searcher,
    readonly source: ListSource<Item>,
    private readonly covered: CoveredAccounts & { now: number },
    readonly search: Search,
    private readonly wordTest: WordPredicate,
  ) {}

  async page({
    sort,
    limit,
    cursor,
  }: PageRequest): Promise<{ items: Item[]; nextCursor: string | null }> {
    const order = new Order(this.source, sort);
    const { indexedSorts } = this.source;
    const isQuick = this.isPlain && (indexedSorts?.includes(order.name) ?? true);
    // SQLite would rather sort all of an account's rows than pass over those of other accounts.
    const followsIndex = isQuick && indexedSorts !== undefined && !isPostgres(this.db);
    const statement = sql<never>`
      select * ${this.matching(this.search, followsIndex)} and ${order.after(cursor)}
      order by ${order.clause} limit ${limit + 1}
    `;
    // An export may take any time, as long as each of its pages keeps to the limit.
    if (cursor !== undefined) this.searcher.renew();
    const rows = await this.admission(statement.compile(this.db), isQuick)((read) => read());
    const [nextCursor = null] =
      rows.length > limit
        ? rows.slice(limit - 1, limit).map((last) => order.cursorAfter(last))
        : [];
    return {
      items: await this.source.toItems(rows.slice(0, limit), this.db, this.covered.now),
      nextCursor,
    };
  }

  async total(): Promise<number> {
    const statement = sql<{ total: number }>`select count(*) as total ${this.matching()}`;
    const query = statement.compile(this.db);
    const { follows, indexedSorts, words } = this.source;
    const isQuick = this.isPlain && indexedSorts?.length !== 0 && !words;
    const rows = await countsOf(this.db, query, follows, this.admission(query, isQuick));
    return rows[0]?.total ?? 0;
  }

  async totalsByAccount(): Promise<Map<string, number>> {
    const rows = await this.counts(sql<{ account: string; total: number }>`
      select account, count(*) as total ${this.matching()} group by account
    `);
    return new Map(rows.map(({ account, total }) => [account, total]));
  }

  async keys(sort: string | undefined): Promise<RecordKey[]> {
    const { clause } = new Order(this.source, sort);
    return this.read(sql<RecordKey>`select account, id ${this.matching()} order by ${clause}`);
  }

  /** Runs a statement on the matching rows, within the search's time limit. */
  read<Row>(statement: RawBuilder<Row>): Promise<Row[]> {
    return this.searcher.read(statement.compile(this.db));
  }

  /** Runs an aggregate over the matching rows, or returns its cached result. */
  counts<Row>(statement: RawBuilder<Row>): Promise<readonly Row[]> {
    const query = statement.compile(this.db);
    return countsOf(this.db, query, this.source.follows, this.searcher.queued(query));
  }

  /** The `from` and `where` of a statement on the matching rows. */
  matching(search: Search = this.search, accountsLast: boolean = false): Expression<unknown> {
    const { scope, only, now } = this.covered;
    const table = this.source.rows?.(this.covered) ?? sql.table(this.source.table);
    const derived = Object.entries(this.source.derived?.(now) ?? {}).map(
      ([name, value]) => sql`${value} as ${sql.ref(name)}`,
    );
    const rows = derived.length > 0 ? sql`(select *, ${sql.join(derived)} from ${table})` : table;
    const visible =
      this.source.visible?.(this.covered) ??
      sql`${withinScope(scope)} and ${withinScope(only === undefined ? "all" : [only])}`;
    const reached = accountsLast ? sql`+(${visible})` : visible;
    return sql`from ${rows} as listed
      where ${stopPoint} and ${reached} and ${searchPredicate(this.source, search, this.wordTest)}`;
  }

  private get isPlain(): boolean {
    return !this.source.rows && choicesIn(this.source.list, this.search) <= MAX_QUICK_CHOICES;
  }

  /** A list's default view is cheap, and must not queue behind someone's slow search. */
  private admission<Row>(query: CompiledQuery<Row>, isQuick: boolean): Admission<Row> {
    return isQuick ? this.searcher.atOnce(query) : this.searcher.queued(query);
  }
}
