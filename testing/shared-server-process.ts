// The process behind `SharedServer`. It runs one console after another, and loads Next only once.
import { on, once } from "node:events";
import { startNext, type NextHandler } from "@/lib/cli/next";
import { runConsole } from "@/lib/cli/run-console";
import { openConsole } from "@/lib/cli/serve";
import { readSettings } from "@/lib/server/core/settings";

/** Each test's browser fetches every script anew, and compressing them gains nothing on loopback. */
const uncompressed =
  (handler: NextHandler): NextHandler =>
  (request, response) => {
    delete request.headers["accept-encoding"];
    return handler(request, response);
  };

let next: Promise<NextHandler> | undefined;
process.once("disconnect", () => process.exit());

for await (const [message] of on(process, "message")) {
  if (message === "stop") continue;
  const settings = readSettings(message);
  const stopped = once(process, "message");
  await runConsole(
    settings,
    {
      dev: false,
      until: async () => void (await stopped),
      // A thread for each test would load and warm up all of the code again. The demo's tests have one.
      jobsOf: ({ jobs }) => ({
        get healthy() {
          return jobs.healthy;
        },
        start: () => jobs.start(),
        stop: async () => {},
      }),
      loadNext: () => (next ??= startNext(settings).then(uncompressed)),
    },
    () => openConsole(settings),
  );
  process.send?.("stopped");
}
