import type { Transaction } from "@/lib/db/engine/database";
import type { Entry } from "@/lib/model/activity/activity";
import type { MirroredResource } from "@/lib/server/core/sync/resource";

/** Acts on the activity log. It gets an entry only once the consumers before it are done with it. */
export interface Consumer {
  /** Its cursors are stored under this name. */
  name: string;
  /**
   * With this it gets an account's backfill too, once these have been read whole. Without it, it
   * also skips what was waiting in a restored backup, since the original may have acted on that.
   */
  backfillAfter?: readonly MirroredResource[];
  /**
   * Gets one account's entries, oldest first. Its cursor moves in the same transaction, so it must
   * have no effect but through `trx`.
   */
  handle: (trx: Transaction, account: string, entries: readonly Entry[]) => Promise<void>;
}
