import { setTimeout as delay } from "node:timers/promises";
import { Piscina } from "piscina";
import { MINUTE } from "@/lib/model/time/time";
import type { Outcome, Task } from "./task";

/** Most tasks end sooner than another thread would start, and each thread costs memory. */
const MS_BEFORE_ANOTHER_THREAD = 150;

/** Names a `NAME.worker.ts`. `Exported` is the type of its default export. */
export interface WorkerFile<Exported> {
  name: string;
  /** Never set: it only carries the type. */
  exported?: Exported;
}

/** Where the build puts a worker. `imports` in package.json finds it from sources and bundles alike. */
export function workerPath(name: string): string {
  // Not imported, or Next would try to bundle what is resolved.
  const modules = process.getBuiltinModule("module");
  return modules.createRequire(import.meta.url).resolve(`#workers/${name}`);
}

/** Threads that start when there is work for them, and end after a minute without any. */
export class ThreadPool {
  private piscina: Piscina | undefined;
  private readonly running = new Set<Promise<unknown>>();
  private nextStart: Promise<unknown> = Promise.resolve();
  private isClosed = false;

  /** A thread that waits with Atomics starts a task sooner, but frees less native memory between tasks. */
  constructor(
    private readonly maxThreads: number,
    private readonly atomics: "sync" | "disabled" = "sync",
  ) {}

  /** `signal` ends the thread wherever it is. Inside native code that can end the process too. */
  async run<Input, Output>(
    { name }: WorkerFile<Task<Input, Output>>,
    input: Input,
    signal?: AbortSignal,
  ): Promise<Output> {
    if (this.isClosed) throw new Error("The threads have been closed");
    const options = { filename: workerPath(name), signal };
    const turn = this.nextStart;
    const result = turn.then(() => this.start<Output>(input, options));
    this.nextStart = turn.then(() => this.whenThreadIsDue());
    const outcome = await result;
    if ("output" in outcome) return outcome.output;
    throw Object.assign(new Error(outcome.failure.message), outcome.failure);
  }

  /** Lets the tasks that it has taken finish. */
  async close(): Promise<void> {
    this.isClosed = true;
    await this.nextStart;
    await Promise.all(this.running);
    await this.piscina?.destroy();
  }

  private start<Output>(
    input: unknown,
    options: Parameters<Piscina["run"]>[1],
  ): Promise<Outcome<Output>> {
    // oxlint-disable-next-line typescript/no-unsafe-assignment -- the worker file's own type
    const outcome: Promise<Outcome<Output>> = (this.piscina ??= this.open()).run(input, options);
    const ended: Promise<unknown> = Promise.allSettled([outcome]).then(() =>
      this.running.delete(ended),
    );
    this.running.add(ended);
    return outcome;
  }

  private async whenThreadIsDue(): Promise<void> {
    if (this.running.size < (this.piscina?.threads.length ?? 0)) return;
    const waited = delay(MS_BEFORE_ANOTHER_THREAD, undefined, { ref: false });
    await Promise.race([...this.running, waited]);
  }

  private open(): Piscina {
    const piscina = new Piscina({
      minThreads: 0,
      maxThreads: this.maxThreads,
      idleTimeout: MINUTE,
      atomics: this.atomics,
      recordTiming: false,
      execArgv: [],
      // A thread holds one task at a time, and by default would reserve memory for far more.
      resourceLimits: { maxYoungGenerationSizeMb: 4 },
    });
    // Only an idle thread's death is reported here, and the next task starts another.
    piscina.on("error", () => undefined);
    return piscina;
  }
}
