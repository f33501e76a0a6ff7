// The other side of `JobThread`. To the database it is one more server.
import { once } from "node:events";
import { constants, getPriority, setPriority } from "node:os";
import { parentPort, workerData } from "node:worker_threads";
import { SharedFlags } from "@/lib/db/engine/shared-flags";
import type { JobThreadData, JobThreadMessage } from "./job-thread";
import { closeServices, openServices } from "./services";

const port = parentPort;
if (!port) throw new Error("Only `JobThread` starts this file");
const tell = (message: JobThreadMessage): void => port.postMessage(message);

// oxlint-disable-next-line typescript/no-unsafe-assignment -- written by `JobThread`
const { settings, demo, flags }: JobThreadData = workerData;
const services = await openServices(settings, {
  demo,
  thread: "jobs",
  flags: new SharedFlags(flags),
  observeCall: (...call) => tell({ kind: "call", call }),
});
// Only Linux keeps a priority for each thread. Elsewhere this would lower the web thread's too.
if (process.platform === "linux" && settings.jobsNice > 0)
  setPriority(Math.min(getPriority() + settings.jobsNice, constants.priority.PRIORITY_LOW));
await services.jobs.start(() => tell({ kind: "tick" }));

await once(port, "message");
await closeServices(services);
// In a thread this ends the thread alone, whatever timers are left.
process.stderr.write("", () => process.exit());
