// A thread cannot load TypeScript, so each `lib/**/NAME.worker.ts` becomes `dist/workers/NAME.js`.
import { randomUUID } from "node:crypto";
import { mkdirSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { bundle } from "./bundle.mjs";
import { root } from "./run.mjs";

const ENDING = ".worker.ts";

export async function bundleWorkers() {
  const entryPoints = readdirSync(join(root, "lib"), { recursive: true })
    .filter((path) => path.endsWith(ENDING))
    .map((path) => ({ in: join("lib", path), out: basename(path, ENDING) }));
  const { outputFiles } = await bundle(entryPoints, { outdir: "dist/workers", write: false });
  // Each is replaced whole, because another test process may be starting a thread from it.
  for (const { path, contents } of outputFiles) {
    const draft = `${path}.${randomUUID()}`;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(draft, contents);
    renameSync(draft, path);
  }
}
