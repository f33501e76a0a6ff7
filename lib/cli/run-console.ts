import { setFlagsFromString } from "node:v8";
import type { Settings } from "@/lib/server/core/settings";
import { shareServices } from "@/lib/server/core/shared-services";
import { logConsoleErrors } from "@/lib/server/core/telemetry/log";
import { startWatching } from "@/lib/server/notifications/watcher";
import { scheduleExploitedDownload } from "@/lib/server/exploited/download";
import { startSnapshots } from "@/lib/server/reports/snapshots";
import { JobThread } from "@/lib/server/start/job-thread";
import { closeServices, type OpenServices } from "@/lib/server/start/services";
import { stopSignal } from "./listen";
import { startNext } from "./next";
import { WebServer } from "./web-server";

export interface Start {
  services: OpenServices;
  /** What to print once the console is ready. */
  greeting: string[];
}

interface RunOptions {
  dev: boolean;
  /** Called once the database is open. The console stops when its promise resolves. */
  until?: () => Promise<void>;
  loadNext?: typeof startNext;
  jobsOf?: (services: OpenServices) => Pick<JobThread, "healthy" | "start" | "stop">;
}

/** Runs the console until it is told to stop. A busy port is found before `open` touches anything. */
export async function runConsole(
  settings: Settings,
  {
    dev,
    until = stopSignal,
    loadNext = startNext,
    jobsOf = (services) => new JobThread(services),
  }: RunOptions,
  open: () => Promise<Start>,
): Promise<void> {
  // With memory to spare, V8 lets the garbage of a sync grow to four times what is in use.
  // Less than this costs a first sync a fifth more processor time.
  setFlagsFromString("--heap-growing-percent=70");
  // With the cores full, the web thread would stand still until each of its helpers had been given one.
  setFlagsFromString("--no-parallel-scavenge");
  const web = new WebServer(settings);
  await web.listen();
  const { services, greeting } = await open();
  const stopped = until();
  const jobs = jobsOf(services);
  shareServices({ ...services, jobs });
  if (settings.metricsToken) services.metrics.watchProcess();
  await startWatching(services);
  await startSnapshots(services);
  await scheduleExploitedDownload(services.db, services.now());
  const [next] = await Promise.all([
    loadNext(settings, dev ? web.server : undefined),
    jobs.start(),
  ]);
  web.serveWith(next, services, dev);
  const restoreConsole = dev ? undefined : logConsoleErrors(services.log);
  console.log(greeting.join("\n"));

  await stopped;
  services.stopping.abort();
  services.log.info("Stopping");
  const cutOff = await web.close();
  if (cutOff > 0) services.log.warn({ requests: cutOff }, "Requests were cut off by the stop");
  await jobs.stop();
  await closeServices(services).finally(restoreConsole);
  services.log.info("Stopped");
}
