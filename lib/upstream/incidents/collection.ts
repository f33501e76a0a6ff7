import { isRefusedQuery } from "@/lib/upstream/failure";
import { text, time } from "@/lib/upstream/lenient";
import type { Call } from "@/lib/upstream/requests";
import { readListAnswer, type WirePage } from "./list-answer";

/** One source allows 1,000 and another 500. */
export const PAGE_SIZE = 500;

/** The longest `duration` is not published, so each of these is tried until one is accepted. */
const WINDOWS_IN_DAYS = [3_650, 400, 365, 180, 90, 60, 30, 7];

/** A page of records, newest first. */
export interface RecentPage extends WirePage {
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

  constructor(
    private readonly get: (query: Call["query"]) => Promise<unknown>,
    /** The member that holds the time of creation. */
    readonly createdMember: string,
    /** Whether it spans a provider's accounts, so that each record must say whose it is. */
    private readonly tenants: boolean = false,
  ) {}

  async recent(by: "created" | "changed", limit: number, startAfter?: string): Promise<RecentPage> {
    const sortBy = by === "created" ? this.createdMember : "lastUpdateTime";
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

  async page(query: Call["query"]): Promise<WirePage> {
    let refusal: unknown;
    for (const days of this.windowDays ? [this.windowDays] : WINDOWS_IN_DAYS) {
      try {
        const tenants = this.tenants || undefined;
        const page = readListAnswer(await this.get({ ...query, tenants, duration: `${days}D` }));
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
