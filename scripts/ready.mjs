// Installs and builds, each only if it is missing or out of date.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { root, run } from "./run.mjs";
import { built, installed } from "./stamps.mjs";

// An install that left out the development packages cannot build.
if (!installed.isCurrent() || !existsSync(join(root, "node_modules/typescript"))) {
  console.log("Installing. Where SQLite has to be compiled, this takes about two minutes more.");
  run("npm", ["ci", "--include=dev", "--no-audit", "--no-fund", "--loglevel=error"]);
}
if (!built.isCurrent() || !existsSync(join(root, "dist"))) run("npm", ["run", "build"]);
