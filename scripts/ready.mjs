// Installs and builds, each only if it is missing or out of date.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { root, run } from "./run.mjs";
import { built, installed } from "./stamps.mjs";

if (!installed.isCurrent()) {
  console.log("Installing. Where SQLite has to be compiled, this takes about two minutes more.");
  run("npm", ["ci", "--include=dev", "--no-audit", "--no-fund"]);
}
if (!built.isCurrent() || !existsSync(join(root, "dist"))) run("npm", ["run", "build"]);
