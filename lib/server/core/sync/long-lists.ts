// One thread stores every page. More pages at once would only wait in memory, and at the vendor
// they would hold up the calls that people are waiting for.
import PQueue from "p-queue";
import { SECOND } from "@/lib/model/time/time";
import type { PageConsumer } from "@/lib/upstream/pages";

/** One is fetched while the other is stored. */
const PAGES_AT_ONCE = 2;
const LONG_FROM = 2_000;
/** After this a call gives up its place, so that one slow service does not hold up the others. */
const MAX_CALL_WAIT = SECOND;

/** Has the long lists on one server take turns when they are read again, a page at a time. */
export class LongLists {
  private readonly pages = new PQueue({ concurrency: PAGES_AT_ONCE });

  /** Short lists take no turns, since a provider has thousands of them. */
  paced(take: PageConsumer, storedRecords: number): PageConsumer {
    if (storedRecords < LONG_FROM) return take;
    return async (ask) => {
      const leave = await this.enter();
      return take(() => {
        const slow = setTimeout(leave, MAX_CALL_WAIT);
        return ask().finally(() => clearTimeout(slow));
      }).finally(leave);
    };
  }

  /** Resolves to the function that frees the place. */
  private enter(): Promise<() => void> {
    return new Promise((entered) => void this.pages.add(() => new Promise<void>(entered)));
  }
}
