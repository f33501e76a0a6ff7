import type { Db } from "@/lib/db/engine/database";
import { Searcher } from "@/lib/db/engine/searcher";
import { tallyTimes, type TimesQuery, type TimesTally } from "@/lib/db/reports/response-times";
import type { ResponseTimes } from "@/lib/model/reports/response-times";

/** Reports share one person's part of the readers, however many are being made. */
const reportsCaller = { actor: { id: "reports" } };

const figuresIn = ({ withoutClock: _leftOut, ...times }: TimesTally): ResponseTimes => times;

/** A key whose incidents all have no clock is left out. */
export async function responseTimesOf(db: Db, query: TimesQuery): Promise<ResponseTimes[]> {
  const tallies = await tallyTimes(new Searcher(db, reportsCaller), query);
  return tallies.filter(({ count }) => count > 0).map(figuresIn);
}
