import { build } from "esbuild";
import nextConfig from "../next.config.mjs";
import { makePortable } from "./portable.mjs";
import { root, run } from "./run.mjs";
import { built } from "./stamps.mjs";

await build({
  absWorkingDir: root,
  entryPoints: { parapet: "lib/cli/main.ts" },
  outdir: "dist",
  bundle: true,
  // One file loads much faster than hundreds. The packages left out are those the routes load too.
  external: ["next", ...nextConfig.serverExternalPackages],
  platform: "node",
  format: "esm",
  target: "node20",
  // Bundled CommonJS packages require Node's own modules.
  banner: {
    js: 'const require = process.getBuiltinModule("module").createRequire(import.meta.url);',
  },
  sourcemap: true,
});

if (!process.argv.includes("--command-only")) {
  run("npx", ["next", "build"], { NEXT_TELEMETRY_DISABLED: "1" });
  makePortable();
  built.write();
}
