import { startWatching } from "@/lib/server/notifications/watcher";
import { closeServices, type Services } from "@/lib/server/setup/services";
import type { Settings } from "@/lib/server/setup/settings";
import { shareServices } from "@/lib/server/setup/shared-services";
import { stopSignal } from "./listen";
import { WebServer } from "./web-server";

export interface Start {
  services: Services;
  /** What to print once the console answers. */
  greeting: string[];
}

/** Runs the console until it is told to stop. A busy port is found before `open` touches anything. */
export async function runConsole(
  settings: Settings,
  dev: boolean,
  open: () => Promise<Start>,
): Promise<void> {
  const web = new WebServer(settings);
  await web.listen();
  const { services, greeting } = await open();
  const stopped = stopSignal();
  shareServices(services);
  await startWatching(services);
  await services.jobs.start();
  await web.startNext(dev);
  console.log(greeting.join("\n"));

  await stopped;
  await web.close();
  await closeServices(services);
}
