import { limits } from "@/lib/model/limits";
import { problem, type Problem } from "@/lib/model/problem";
import { SECOND } from "@/lib/model/time/time";
import { FairQueue } from "./fair-queue";
import type { Task } from "./task";
import { ThreadPool, type WorkerFile } from "./thread-pool";
import { TimeLimit, type Caller } from "./time-limit";

const THREADS = 3;

function tooSlow(): Problem {
  return problem(
    422,
    `This was stopped after ${limits.workerSeconds} s. Send it in smaller parts.`,
  );
}

/** Costly JavaScript for a request, such as reading an upload. A person runs one task at a time. */
export class Workers {
  private readonly queue = new FairQueue({ inAll: THREADS, each: 1 });
  private readonly threads = new ThreadPool(THREADS, "disabled");

  constructor(private readonly maxMs: number = limits.workerSeconds * SECOND) {}

  /** The input is gathered only when it is the caller's turn, so that waiting costs nothing. */
  run<Input, Output>(
    caller: Caller,
    worker: WorkerFile<Task<Input, Output>>,
    gatherInput: () => Promise<NoInfer<Input>>,
  ): Promise<Output> {
    return new TimeLimit(caller, this.maxMs, tooSlow).run(this.queue, async (stop) =>
      this.threads.run(worker, await gatherInput(), stop),
    );
  }

  close(): Promise<void> {
    return this.threads.close();
  }
}
