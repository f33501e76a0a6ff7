// Copying SQLite's log into its file is half the cost of a large sync, and would hold up requests.
import type { Worker } from "node:worker_threads";
import type Sqlite from "better-sqlite3";
import { z } from "zod";
import { startSqliteThread } from "./sqlite-thread";

const PAGES_WORTH_COPYING = 1_000;
/** The log starts again only once all of it is copied, so here the writer itself copies the last of it. */
const LONGEST_LOG = 8_000;

const logState = z.object({ log: z.number(), checkpointed: z.number() });

const threadSource = `
  parentPort.on("message", () => {
    const database = open();
    database.pragma("wal_checkpoint(passive)");
    database.close();
    parentPort.postMessage("copied");
  });`;

/** Checkpoints on a thread of its own, which is started only when there is enough to copy. */
export class Checkpointer {
  private thread: Worker | undefined;
  private isCopying = false;

  constructor(private readonly database: Sqlite.Database) {
    database.pragma(`wal_autocheckpoint = ${LONGEST_LOG}`);
  }

  afterCommit(): void {
    if (this.isCopying) return;
    const state = this.database.prepare("pragma wal_checkpoint(noop)").get();
    const { log, checkpointed } = logState.parse(state);
    if (log - checkpointed < PAGES_WORTH_COPYING || log > LONGEST_LOG - PAGES_WORTH_COPYING) return;
    this.isCopying = true;
    (this.thread ??= this.startThread()).postMessage("copy");
  }

  async close(): Promise<void> {
    await this.thread?.terminate();
  }

  private startThread(): Worker {
    const thread = startSqliteThread(this.database.name, threadSource);
    thread.on("message", () => (this.isCopying = false));
    // The writer then does all the copying, and itself meets whatever is wrong with the disk.
    thread.on("error", () => undefined);
    thread.unref();
    return thread;
  }
}
