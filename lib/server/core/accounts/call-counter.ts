import { createHash } from "node:crypto";
import { addCalls, callsOn } from "@/lib/db/connections/call-counts";
import type { Db } from "@/lib/db/engine/database";
import { DAY, SECOND, type Clock } from "@/lib/model/time/time";

export interface KeyCalls {
  keyDigest: string;
  count: () => void;
  today: () => Promise<number>;
}

/** Counts the calls made with each API key since midnight UTC. It writes at most once a second. */
export class CallCounter {
  private readonly unwritten = new Map<string, { keyDigest: string; day: number; calls: number }>();
  private timer: NodeJS.Timeout | undefined;
  private writing: Promise<void> = Promise.resolve();

  constructor(
    private readonly db: Db,
    private readonly now: Clock,
  ) {}

  forKey(apiKey: string): KeyCalls {
    const keyDigest = createHash("sha256").update(apiKey).digest("hex");
    const day = (): number => Math.floor(this.now() / DAY);
    return {
      keyDigest,
      count: () => this.add({ keyDigest, day: day(), calls: 1 }),
      today: async () => {
        await this.writing;
        const unwritten = this.unwritten.get(`${keyDigest} ${day()}`)?.calls ?? 0;
        return unwritten + (await callsOn(this.db, keyDigest, day()));
      },
    };
  }

  /** A count that cannot be written is kept for the next time. */
  flush(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    const counts = [...this.unwritten.values()];
    this.unwritten.clear();
    return (this.writing = this.writing.then(async () => {
      for (const count of counts) await addCalls(this.db, count).catch(() => this.add(count));
    }));
  }

  private add(count: { keyDigest: string; day: number; calls: number }): void {
    const key = `${count.keyDigest} ${count.day}`;
    this.unwritten.set(key, {
      ...count,
      calls: count.calls + (this.unwritten.get(key)?.calls ?? 0),
    });
    this.timer ??= setTimeout(() => void this.flush(), SECOND).unref();
  }
}
