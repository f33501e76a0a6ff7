import { bundle } from "./bundle.mjs";
import { makePortable } from "./portable.mjs";
import { run } from "./run.mjs";
import { built } from "./stamps.mjs";
import { bundleWorkers } from "./workers.mjs";

await bundle({ parapet: "lib/cli/main.ts" });
await bundleWorkers();

if (!process.argv.includes("--command-only")) {
  run("npx", ["next", "build"], { NEXT_TELEMETRY_DISABLED: "1" });
  makePortable();
  built.write();
}
