// Announces the incidents and events that matched as they were stored.
import { accountsIn } from "@/lib/db/connections/connections";
import type { Transaction } from "@/lib/db/engine/database";
import {
  markAnnounced,
  unannounced,
  WATCHLIST_NOTICES_JOB,
  type Unannounced,
} from "@/lib/db/watchlists/arrivals";
import { storedWatchlists } from "@/lib/db/watchlists/watchlists";
import { canAccess, soleAccount } from "@/lib/model/people/people";
import { watchlistPath } from "@/lib/model/record-paths";
import { counted } from "@/lib/model/text/words";
import { ageOf, HOUR } from "@/lib/model/time/time";
import type { JobKind } from "@/lib/server/core/jobs/job";
import type { Services } from "@/lib/server/core/services";
import { announce } from "@/lib/server/notifications/announce";
import type { NoticeDraft } from "@/lib/server/notifications/notice-draft";

/** Hits that follow a notice within this time gather into the next one. */
const QUIET_FOR = HOUR;
const INDICATORS_NAMED = 3;

async function noticeOf(
  trx: Transaction,
  waiting: Unannounced,
  now: number,
): Promise<NoticeDraft[]> {
  const { watchlist: id, account } = waiting;
  const arrivals = await markAnnounced(trx, waiting, now);
  const [list] = await storedWatchlists(trx, id);
  if (!list || arrivals.length === 0 || !canAccess(list.accounts, account)) return [];
  // The name of a list with other accounts may mention them.
  const isOnlyHere =
    soleAccount(list.accounts) !== null || (await accountsIn(trx, "all")).length === 1;
  const counts = (["incident", "event"] as const)
    .map((source) => [arrivals.filter((one) => one.source === source).length, source] as const)
    .flatMap(([count, source]) => (count > 0 ? counted(count, source) : []));
  const indicators = [...new Set(arrivals.map(({ indicator }) => indicator))];
  const more = indicators.length > INDICATORS_NAMED ? " and others" : "";
  return [
    {
      key: `watchlist:${id}:${account}:${now}`,
      event: "watchlistHit",
      subject: { type: "watchlist", id },
      accounts: [account],
      title: `${isOnlyHere ? `Watchlist “${list.name}”` : "A watchlist"} matched ${counts.join(" and ")}`,
      text: `By ${indicators.slice(0, INDICATORS_NAMED).join(", ")}${more}.`,
      path: `${watchlistPath(id)}?account=${encodeURIComponent(account)}`,
    },
  ];
}

export function watchlistNoticesJob({ db, now }: Services): JobKind {
  return {
    name: WATCHLIST_NOTICES_JOB,
    parallel: 1,
    async run({ write }) {
      const waits: number[] = [];
      for (const waiting of await unannounced(db)) {
        const wait = waiting.lastAt === null ? 0 : QUIET_FOR - ageOf(waiting.lastAt, now());
        if (wait > 0) waits.push(wait);
        else
          await write(WATCHLIST_NOTICES_JOB, async (trx) =>
            announce(trx, await noticeOf(trx, waiting, now()), now()),
          );
      }
      return waits.length > 0 ? now() + Math.min(...waits) : null;
    },
  };
}
