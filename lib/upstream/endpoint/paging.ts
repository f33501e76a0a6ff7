import { z } from "zod";
import { formatCount } from "@/lib/model/text/words";
import { isRefusedQuery, unreadableResponse } from "@/lib/upstream/failure";
import { integer, readEach } from "@/lib/upstream/lenient";
import {
  readRecord,
  type PageConsumer,
  type PassSummary,
  type WireRecord,
} from "@/lib/upstream/pages";
import type { Call } from "@/lib/upstream/requests";
import type { PageSize } from "./page-size";

const listResponse = z.union([
  z.object({ data: z.array(z.unknown()), total_items: integer }),
  z.object({ total_items: z.literal(0) }).transform(() => ({ data: [], total_items: 0 })),
]);

export interface EndpointPage {
  records: WireRecord[];
  unreadable: number;
  total: number | null;
}

/** One list of the endpoint interface. */
export class EndpointList {
  constructor(
    private readonly get: (query: Call["query"], withinMs?: number) => Promise<unknown>,
    private readonly idField: string,
    /** Whether the specification gives it `$orderby`. */
    private readonly sortable: boolean,
    private readonly size: PageSize<number>,
  ) {}

  async page(query: Call["query"], withinMs?: number): Promise<EndpointPage> {
    const response = listResponse.safeParse(
      await this.size.ask(($top) => this.get({ $top, $count: true, ...query }, withinMs)),
    ).data;
    if (!response) throw unreadableResponse("a list");
    const { items, unreadable } = readEach(response.data, (one) => readRecord(one, this.idField));
    return { records: items, unreadable, total: response.total_items };
  }

  /** A pass is complete only if it has as many distinct ids as the upstream counts. */
  async readAll(take: PageConsumer): Promise<PassSummary> {
    const ids = new Set<string>();
    const byId = this.idField.replaceAll("_", "");
    let pass = await this.pass(take, ids, this.sortable ? `${byId} asc` : undefined).catch(
      (error: unknown) => {
        if (!this.sortable || !isRefusedQuery(error)) throw error;
        return this.pass(take, ids, undefined);
      },
    );
    // If the vendor caps `$skip`, the rest can still be read from the other end of the list.
    if (pass.shortfall !== null && pass.ordered) pass = await this.pass(take, ids, `${byId} desc`);
    return { ids, unreadable: pass.unreadable, shortfall: pass.shortfall };
  }

  private async pass(
    take: PageConsumer,
    ids: Set<string>,
    $orderby: string | undefined,
  ): Promise<Omit<PassSummary, "ids"> & { ordered: boolean }> {
    const ordered = $orderby !== undefined;
    let [$skip, unreadable] = [0, 0];
    for (;;) {
      const query = { $skip, $orderby };
      const page = await take(() => this.page(query));
      const known = ids.size;
      for (const { id } of page.records) ids.add(id);
      const isNew = ids.size > known || $skip === 0;
      if (isNew) unreadable += page.unreadable;
      const size = page.records.length + page.unreadable;
      $skip += size;

      const read = ids.size + unreadable;
      if (page.total === null ? size === 0 : read >= page.total)
        return { ordered, unreadable, shortfall: null };
      if (size > 0 && isNew) continue;
      const shortfall =
        page.total === null
          ? "it gave the same page twice"
          : `it counts ${formatCount(page.total)} and gave ${formatCount(read)}`;
      return { ordered, unreadable, shortfall };
    }
  }
}

export async function collect(
  list: EndpointList,
): Promise<PassSummary & { records: WireRecord[] }> {
  const found = new Map<string, WireRecord>();
  const summary = await list.readAll(async (ask) => {
    const page = await ask();
    for (const record of page.records) found.set(record.id, record);
    return page;
  });
  return { ...summary, records: [...found.values()] };
}
