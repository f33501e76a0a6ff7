// A stamp holds a digest of a step's inputs, so that the step runs again only when they change.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./run.mjs";

function filesUnder(path) {
  if (!statSync(join(root, path)).isDirectory()) return path.endsWith(".test.ts") ? [] : [path];
  return readdirSync(join(root, path)).flatMap((name) => filesUnder(join(path, name)));
}

function digestOf(inputs) {
  // A compiled module works with one version of Node's interface only.
  const hash = createHash("sha256").update(process.versions.modules);
  for (const file of inputs.flatMap(filesUnder).sort()) {
    hash.update(file).update(readFileSync(join(root, file)));
  }
  return hash.digest("hex");
}

function stamp(path, inputs) {
  const file = join(root, path);
  return {
    isCurrent: () => existsSync(file) && readFileSync(file, "utf8") === digestOf(inputs),
    write: () => writeFileSync(file, digestOf(inputs)),
  };
}

export const installed = stamp("node_modules/.parapet-stamp", ["package-lock.json"]);

export const built = stamp(".next/parapet-stamp", [
  "app",
  "components",
  "lib",
  "simulator",
  "instrumentation-client.ts",
  "next.config.mjs",
  "package-lock.json",
  "proxy.ts",
  "scripts/build.mjs",
  "scripts/bundle.mjs",
  "scripts/portable.mjs",
  "scripts/workers.mjs",
]);
