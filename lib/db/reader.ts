// SQLite runs on the event loop, where one person's search would hold up everyone's requests.
import { once } from "node:events";
import type { Worker } from "node:worker_threads";
import type { CompiledQuery } from "kysely";
import { startSqliteThread } from "./sqlite-thread";

// Any write empties a reader's cache, so a large one would gain nothing.
const threadSource = `
  const database = open({ readonly: true, timeout: 10000 });
  database.pragma("cache_size = -8192");
  parentPort.on("message", (query) => {
    if (query === "close") return database.close(), parentPort.close();
    try {
      parentPort.postMessage({ rows: database.prepare(query.sql).all(query.parameters) });
    } catch ({ message, code }) {
      parentPort.postMessage({ failure: { message, code } });
    }
  });`;

type Answer = { rows: never[] } | { failure: { message: string; code?: string } };

/** Runs statements in order on a thread of its own, which is started by the first. */
export class Reader {
  private thread: Worker | undefined;
  private waiting: ((answer: Answer) => void)[] = [];
  private isClosed = false;

  constructor(private readonly file: string) {}

  async read<Row>({ sql, parameters }: CompiledQuery<Row>): Promise<Row[]> {
    if (this.isClosed) throw new Error("The database has been closed");
    const thread = (this.thread ??= this.startThread());
    thread.postMessage({ sql, parameters });
    thread.ref();
    const answer = await new Promise<Answer>((resolve) => this.waiting.push(resolve));
    if ("rows" in answer) return answer.rows;
    throw Object.assign(new Error(answer.failure.message), answer.failure);
  }

  /** Lets it finish, because a thread that is ended inside SQLite can take the process with it. */
  async close(): Promise<void> {
    this.isClosed = true;
    if (!this.thread) return;
    this.thread.ref();
    this.thread.postMessage("close");
    await once(this.thread, "exit").catch(() => undefined);
  }

  private startThread(): Worker {
    const thread = startSqliteThread(this.file, threadSource);
    thread.on("message", (answer: Answer) => {
      this.waiting.shift()?.(answer);
      if (this.waiting.length === 0 && !this.isClosed) thread.unref();
    });
    // The next statement starts another thread.
    thread.on("error", ({ message, code }: NodeJS.ErrnoException) => {
      this.thread = undefined;
      for (const settle of this.waiting.splice(0)) settle({ failure: { message, code } });
    });
    return thread;
  }
}
