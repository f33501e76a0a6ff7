#!/usr/bin/env node
import { existsSync } from "node:fs";

const bundle = new URL("../dist/parapet.js", import.meta.url);
if (!existsSync(bundle)) {
  console.error("parapet: not built yet. Run `npm ci && npm run build` first.");
  process.exit(1);
}
await import(bundle.href);
