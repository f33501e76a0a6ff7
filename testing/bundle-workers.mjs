// Vitest runs this once, so that the threads of in-process tests run today's sources with no build.
export { bundleWorkers as setup } from "../scripts/workers.mjs";
