// Copying SQLite's log into its file is half the cost of a large sync, and would hold up requests.
import type Sqlite from "better-sqlite3";
import { z } from "zod";
import type { ThreadPool, WorkerFile } from "@/lib/threads/thread-pool";
import type checkpoint from "./checkpoint.worker";

const PAGES_WORTH_COPYING = 1_000;
/** The log starts again only once all of it is copied, so here the writer itself copies the last of it. */
const LONGEST_LOG = 8_000;

const logState = z.object({ log: z.number(), checkpointed: z.number() });
const worker: WorkerFile<typeof checkpoint> = { name: "checkpoint" };

/** Checkpoints on another thread, when there is enough to copy. */
export class Checkpointer {
  private isCopying = false;

  constructor(
    private readonly database: Sqlite.Database,
    private readonly threads: ThreadPool,
  ) {
    database.pragma(`wal_autocheckpoint = ${LONGEST_LOG}`);
  }

  afterCommit(): void {
    if (this.isCopying) return;
    const state = this.database.prepare("pragma wal_checkpoint(noop)").get();
    const { log, checkpointed } = logState.parse(state);
    if (log - checkpointed < PAGES_WORTH_COPYING || log > LONGEST_LOG - PAGES_WORTH_COPYING) return;
    this.isCopying = true;
    void this.threads
      .run(worker, this.database.name)
      // The writer then does the copying, and itself meets whatever is wrong with the disk.
      .catch(() => undefined)
      .finally(() => (this.isCopying = false));
  }
}
