import { sql, type Expression, type SqlBool } from "kysely";
import { z } from "zod";
import { invalid } from "@/lib/model/problem";
import { suggestion } from "@/lib/model/search/conditions";
import type { ListSource, SortPart } from "./source";

const cursorContent = z.tuple([z.string()], z.union([z.string(), z.int()]));

function decode(cursor: string): z.infer<typeof cursorContent> | undefined {
  try {
    return cursorContent.parse(JSON.parse(Buffer.from(cursor, "base64url").toString()));
  } catch {
    return undefined;
  }
}

/** A total order on a list, and the cursors that mark a place in it. */
export class Order {
  /** The sort, without its direction. */
  readonly name: string;
  private readonly descending: boolean;
  private readonly parts: readonly SortPart[];
  private readonly joinsCatalogue: boolean;

  constructor(
    { list, sorts, descendingSorts, words }: ListSource,
    private readonly sort: string = list.defaultSort,
  ) {
    this.descending = sort.startsWith("-");
    const name = sort.slice(this.descending ? 1 : 0);
    this.name = name;
    const parts = Object.hasOwn(sorts, name) ? sorts[name] : undefined;
    if (!parts)
      throw invalid("sort", `there is no sort "${name}". ${suggestion(name, list.sorts)}`);
    this.joinsCatalogue = words !== undefined;
    const columns = (this.descending ? descendingSorts?.[name] : undefined) ?? parts;
    this.parts = [...columns, ["account", "string"], ["id", "string"]];
  }

  get clause(): Expression<unknown> {
    const direction = sql.raw(this.descending ? "desc" : "asc");
    return sql.join(this.parts.map(([column]) => sql`${sql.ref(column)} ${direction}`));
  }

  cursorAfter(row: Record<string, unknown>): string {
    const values = this.parts.map(([column]) => row[column]);
    return Buffer.from(JSON.stringify([this.sort, ...values])).toString("base64url");
  }

  after(cursor: string | undefined): Expression<SqlBool> {
    if (cursor === undefined) return this.fromStart();
    const [sort, ...values] = decode(cursor) ?? [];
    const fits =
      sort === this.sort &&
      values.length === this.parts.length &&
      this.parts.every(([, type], index) => typeof values[index] === type);
    if (!fits) throw invalid("cursor", "is not one that this list gave, with this sort");
    const columns = sql.join(this.parts.map(([column]) => sql.ref(column)));
    // PostgreSQL would otherwise fail on a number that the column's own type cannot hold.
    const place = values.map((one) =>
      typeof one === "number" ? sql`cast(${one} as bigint)` : one,
    );
    return sql`(${columns}) ${sql.raw(this.descending ? "<" : ">")} (${sql.join(place)})`;
  }

  /** True of every row. Without a range, SQLite sorts a whole join and does not follow the index. */
  private fromStart(): Expression<SqlBool> {
    const [first] = this.parts;
    if (!first || !this.joinsCatalogue) return sql`true`;
    return sql`${sql.ref(first[0])} >= ${sql.lit(first[1] === "string" ? "" : Number.MIN_SAFE_INTEGER)}`;
  }
}
