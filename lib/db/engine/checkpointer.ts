// Copying SQLite's log into its file is half the cost of a large sync, and would hold up requests.
import type Sqlite from "better-sqlite3";
import { z } from "zod";
import type { ThreadPool, WorkerFile } from "@/lib/threads/thread-pool";
import type checkpoint from "./checkpoint.worker";

const PAGES_WORTH_COPYING = 1_000;
/**
 * The WAL resets only when fully checkpointed, so at this size the writer checkpoints the rest
 * itself.
 */
const MAX_WAL_PAGES = 8_000;

const logState = z.object({ log: z.number(), checkpointed: z.number() });
const worker: WorkerFile<typeof checkpoint> = { name: "checkpoint" };

/** Checkpoints on another thread, when there is enough to copy. */
export class Checkpointer {
  private isCopying = false;

  constructor(
    private readonly database: Sqlite.Database,
    private readonly threads: ThreadPool,
  ) {
    database.pragma(`wal_autocheckpoint = ${MAX_WAL_PAGES}`);
  }

  afterCommit(): void {
    if (this.isCopying) return;
    const state = this.database.prepare("pragma wal_checkpoint(noop)").get();
    const { log, checkpointed } = logState.parse(state);
    if (log - checkpointed < PAGES_WORTH_COPYING || log > MAX_WAL_PAGES - PAGES_WORTH_COPYING)
      return;
    this.isCopying = true;
    void this.threads
      .run(worker, this.database.name)
      // Safe to ignore: the writer then checkpoints itself, and reports any disk error.
      .catch(() => undefined)
      .finally(() => (this.isCopying = false));
  }
}
