import { build } from "esbuild";
import nextConfig from "../next.config.mjs";
import { root } from "./run.mjs";

/** Writes `dist/NAME.js` for each `{ NAME: source }`. */
export function bundle(entryPoints, options = {}) {
  return build({
    absWorkingDir: root,
    entryPoints,
    outdir: "dist",
    bundle: true,
    // One file loads much faster than hundreds. The packages left out are those the routes load too,
    // and Typst, which is a native module.
    external: [
      "next",
      "@myriaddreamin/typst-ts-node-compiler",
      ...nextConfig.serverExternalPackages,
    ],
    platform: "node",
    format: "esm",
    target: "node20",
    // Bundled CommonJS packages require Node's own modules.
    banner: {
      js: 'const require = process.getBuiltinModule("module").createRequire(import.meta.url);',
    },
    sourcemap: true,
    ...options,
  });
}
