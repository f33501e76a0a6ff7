import { isRefusedQuery, isTooLarge } from "@/lib/upstream/failure";
import { text, time } from "@/lib/upstream/lenient";
import type { Call } from "@/lib/upstream/requests";
import { readListResponse, type WirePage } from "./list-response";

/** One source allows 1,000 and another 500. */
export const PAGE_SIZE = 500;

/** The longest `duration` is not published, so each of these is tried until one is accepted. */
const WINDOWS_IN_DAYS = [3_650, 400, 365, 180, 90, 60, 30, 7];

/** By how much a page shrinks when its response is too large, and later grows again. */
const PAGE_SIZE_STEP = 8;
/** Each try of a larger page may download 32 MB for nothing, so it waits for this many pages. */
const PAGES_BEFORE_GROWING = 20;

interface PageQuery {
  sortBy: string;
  sortOrder: string;
  limit: number;
  startAfter?: string | undefined;
}

interface SizedPage extends WirePage {
  /** How many records were asked for, which is fewer than wanted where they are large. */
  limit: number;
}

/** A page of records, newest first. */
export interface RecentPage extends SizedPage {
  /** The time of its last record; null if none has one. */
  oldest: number | null;
  /** All its records share that time, and the upstream's cursor would skip any more that do. */
  oneTime: boolean;
  /** The cursor that goes on from here, losing nothing unless `oneTime` is set. */
  next: string | undefined;
}

/** One list of the incident interface, in one account. */
export class Collection {
  /** How far back the upstream has agreed to list; null until it has answered. */
  windowDays: number | null = null;
  /**
   * For each sort order where a page was too large: the reduced size, and how many pages were read
   * at it.
   */
  private readonly shrunk = new Map<string, { limit: number; pages: number }>();

  constructor(
    private readonly get: (query: Call["query"]) => Promise<unknown>,
    /** The field that holds the time of creation. */
    readonly createdField: string,
    /** Whether it spans a provider's accounts, so that each record must say whose it is. */
    private readonly tenants: boolean = false,
  ) {}

  async recent(by: "created" | "changed", limit: number, startAfter?: string): Promise<RecentPage> {
    const sortBy = by === "created" ? this.createdField : "lastUpdateTime";
    const page = await this.page({ sortBy, sortOrder: "desc", limit, startAfter });
    const times = page.records.flatMap(({ raw }) => {
      const at = time.parse(raw[sortBy]);
      return at === null ? [] : { at, spelling: String(raw[sortBy]) };
    });
    const last = times.at(-1);
    // The cursor holds only a time, so go on from before the last run of equal times.
    const beforeLastRun = times.findLast(({ at }) => at !== last?.at);
    return {
      ...page,
      oldest: last?.at ?? null,
      oneTime: beforeLastRun === undefined,
      next: (beforeLastRun ?? last)?.spelling,
    };
  }

  /** Asks for fewer records for as long as the response is too large to take. */
  async page(query: PageQuery): Promise<SizedPage> {
    const { sortBy } = query;
    const shrunk = this.shrunk.get(sortBy);
    const limit = Math.min(query.limit, shrunk?.limit ?? Infinity);
    try {
      const page = await this.inLongestWindow({ ...query, limit });
      if (shrunk && (shrunk.pages += 1) === PAGES_BEFORE_GROWING) {
        if (limit === query.limit) this.shrunk.delete(sortBy);
        else this.shrunk.set(sortBy, { limit: limit * PAGE_SIZE_STEP, pages: 0 });
      }
      return { ...page, limit };
    } catch (error) {
      if (!isTooLarge(error) || limit === 1) throw error;
      // A cursor of times needs two records on a page, so one is the last resort.
      const fewer = limit === 2 ? 1 : Math.max(2, Math.ceil(limit / PAGE_SIZE_STEP));
      this.shrunk.set(sortBy, { limit: fewer, pages: 0 });
      return this.page(query);
    }
  }

  private async inLongestWindow(query: Call["query"]): Promise<WirePage> {
    let refusal: unknown;
    for (const days of this.windowDays ? [this.windowDays] : WINDOWS_IN_DAYS) {
      try {
        const tenants = this.tenants || undefined;
        const page = readListResponse(await this.get({ ...query, tenants, duration: `${days}D` }));
        this.windowDays = days;
        if (!tenants) return page;
        const records = page.records.map((one) => ({
          ...one,
          account: text.parse(one.raw.account) ?? "",
        }));
        return { ...page, records };
      } catch (error) {
        if (!isRefusedQuery(error)) throw error;
        refusal ??= error;
      }
    }
    throw refusal;
  }
}
