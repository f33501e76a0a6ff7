import type { Severity } from "@/lib/model/incidents/incident";
import type { IndicatorType } from "@/lib/model/watchlists/indicator";
import type { TermRange } from "@/lib/model/watchlists/terms";
import type { SubjectType } from "@/lib/model/watchlists/watchlist";
import type { Json, Key, Keyed, Time } from "./values";

export interface WatchlistTables {
  watchlists: {
    id: string;
    /** Empty if it has several, and `*` if it has all. */
    account: string;
    accounts: Json;
    name: string;
    nameKey: Key;
    owner: string;
    revision: number;
    rangeSet: string;
    indicatorCount: number;
    createdAt: Time;
    expiresAt: Time;
    searchText: string;
  };
  watchlistAccounts: { id: string; account: string };
  /** One or two for each indicator. */
  watchedRanges: TermRange & {
    rangeSet: string;
    /** Even for an indicator's first range, and odd for its second. */
    position: number;
    /** When its indicator joined the list. */
    addedAt: Time;
    type: IndicatorType;
    indicator: string;
  };
  /** What matched as it arrived, so that each record is announced once. */
  watchlistArrivals: Keyed & {
    watchlist: string;
    source: Exclude<SubjectType, "device">;
    /** One of those that it matched. */
    indicator: string;
    at: Time;
    announcedAt: Time | null;
  };
  /** Not stored: the rows of the join in `db/watchlists/hits.ts`. */
  indicatorHits: Keyed & {
    source: SubjectType;
    subject: string;
    type: IndicatorType;
    indicator: string;
    indicatorKey: Key;
    at: Time;
    title: string;
    hostKey: Key;
    /** Empty for an incident, which may have several. */
    deviceKey: Key;
    severity: Severity | null;
    searchText: string;
  };
}
