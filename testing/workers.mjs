// Importing this lets the threads of an in-process test run today's sources, with no build.
import { bundleWorkers } from "../scripts/workers.mjs";

await bundleWorkers();
