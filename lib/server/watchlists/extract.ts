import type { Context } from "@/lib/server/core/context";
import type { WorkerFile } from "@/lib/threads/thread-pool";
import type advisory from "./advisory/advisory.worker";
import type { Advisory } from "./advisory/findings";

const worker: WorkerFile<typeof advisory> = { name: "advisory" };

export function extractFrom(context: Context, bytes: Uint8Array): Promise<Advisory> {
  return context.workers.run(context, worker, () => Promise.resolve({ bytes, now: context.now() }));
}
