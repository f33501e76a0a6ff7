import { build } from "esbuild";
import { root, run } from "./run.mjs";
import { built } from "./stamps.mjs";

await build({
  absWorkingDir: root,
  entryPoints: { parapet: "lib/cli/main.ts" },
  outdir: "dist",
  bundle: true,
  packages: "external",
  platform: "node",
  format: "esm",
  target: "node20",
  sourcemap: true,
});

if (!process.argv.includes("--command-only")) {
  run("npx", ["next", "build"], { NEXT_TELEMETRY_DISABLED: "1" });
  built.write();
}
