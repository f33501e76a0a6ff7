// Installs and builds, each only if it is missing or out of date.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { root, run } from "./run.mjs";
import { built, installed } from "./stamps.mjs";

// An install that left out the development packages cannot build.
if (!installed.isCurrent() || !existsSync(join(root, "node_modules/typescript"))) {
  // As lib/db/engine/open-sqlite.ts chooses. No other package needs its install script.
  const isPrebuilt = Number(process.versions.napi) >= 10;
  console.log(
    isPrebuilt ? "Installing." : "Installing. SQLite takes about two minutes to compile.",
  );
  const quietly = ["--no-audit", "--no-fund", "--loglevel=error"];
  run("npm", ["ci", "--include=dev", ...quietly, ...(isPrebuilt ? ["--ignore-scripts"] : [])]);
  installed.write();
}
if (!built.isCurrent() || !existsSync(join(root, "dist"))) run("npm", ["run", "build"]);
