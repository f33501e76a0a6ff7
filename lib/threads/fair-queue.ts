interface Share {
  running: number;
  waiting: Set<() => void>;
  /** The number of their last turn, or 0. */
  lastTurn: number;
}

/** Limits concurrency. A free slot goes to the person who is using the fewest. */
export class FairQueue {
  private readonly shares = new Map<string, Share>();
  private running = 0;
  private turns = 0;

  constructor(private readonly max: { inAll: number; each: number }) {}

  /** `signal` cancels only the wait. Work that has started keeps its slot until it ends. */
  async run<Result>(
    person: string,
    work: () => Promise<Result>,
    signal?: AbortSignal,
  ): Promise<Result> {
    signal?.throwIfAborted();
    const share = this.shares.get(person) ?? { running: 0, waiting: new Set(), lastTurn: 0 };
    this.shares.set(person, share);
    if (!(await this.placeFor(share, signal))) throw signal?.reason;
    try {
      return await work();
    } finally {
      share.running--;
      this.running--;
      this.admit();
    }
  }

  /** False if the signal came first. */
  private placeFor({ waiting }: Share, signal: AbortSignal | undefined): Promise<boolean> {
    return new Promise((resolve) => {
      const settle = (isAdmitted: boolean): void => {
        waiting.delete(enter);
        signal?.removeEventListener("abort", leave);
        resolve(isAdmitted);
      };
      const enter = (): void => settle(true);
      const leave = (): void => settle(false);
      signal?.addEventListener("abort", leave);
      waiting.add(enter);
      this.admit();
    });
  }

  private admit(): void {
    for (const [person, { running, waiting }] of this.shares)
      if (running + waiting.size === 0) this.shares.delete(person);
    if (this.running >= this.max.inAll) return;
    const [share] = [...this.shares.values()]
      .filter(({ running, waiting }) => waiting.size > 0 && running < this.max.each)
      .sort((a, b) => a.running - b.running || a.lastTurn - b.lastTurn);
    if (!share) return;
    share.lastTurn = ++this.turns;
    share.running++;
    this.running++;
    const [enter] = share.waiting;
    enter?.();
  }
}
