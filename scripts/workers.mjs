// A thread cannot load TypeScript, so each `lib/**/NAME.worker.ts` becomes `dist/workers/NAME.js`.
import { randomUUID } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { bundle } from "./bundle.mjs";
import { root } from "./run.mjs";

const ENDING = ".worker.ts";
const TEMPLATES = "lib/server/core/pdf/templates";
const GEIST = "node_modules/geist";

/** What the PDF worker reads from the folder beside it. */
function pdfFiles() {
  const templates = readdirSync(join(root, TEMPLATES)).map((name) => [name, join(TEMPLATES, name)]);
  const fonts = ["sans/Geist-Regular", "sans/Geist-SemiBold", "mono/GeistMono-Regular"].map(
    (font) => [`${basename(font)}.ttf`, `${GEIST}/dist/fonts/geist-${font}.ttf`],
  );
  return [...templates, ...fonts, ["Geist-LICENSE.txt", `${GEIST}/LICENSE.txt`]].map(
    ([name, source]) => ({
      path: join(root, "dist/workers/pdf", name),
      contents: readFileSync(join(root, source)),
    }),
  );
}

export async function bundleWorkers() {
  const entryPoints = readdirSync(join(root, "lib"), { recursive: true })
    .filter((path) => path.endsWith(ENDING))
    .map((path) => ({ in: join("lib", path), out: basename(path, ENDING) }));
  const { outputFiles } = await bundle(entryPoints, { outdir: "dist/workers", write: false });
  // Each is replaced whole, because another test process may be starting a thread from it.
  for (const { path, contents } of [...pdfFiles(), ...outputFiles]) {
    const draft = `${path}.${randomUUID()}`;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(draft, contents);
    renameSync(draft, path);
  }
}
