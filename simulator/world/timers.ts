/** Everything that is due later, so that closing the simulator leaves nothing behind. */
export class Timers {
  private readonly pending = new Set<NodeJS.Timeout>();
  private stopped = false;

  after(delayMs: number, work: () => void): void {
    if (this.stopped) return;
    // Node runs a timer at once if its delay does not fit in 32 bits.
    const longest = 2 ** 31 - 1;
    const timer = setTimeout(
      () => {
        this.pending.delete(timer);
        work();
      },
      Math.min(delayMs, longest),
    );
    this.pending.add(timer);
  }

  wait(delayMs: number): Promise<void> {
    return new Promise((resolve) => this.after(delayMs, resolve));
  }

  stop(): void {
    this.stopped = true;
    this.pending.forEach(clearTimeout);
    this.pending.clear();
  }
}
