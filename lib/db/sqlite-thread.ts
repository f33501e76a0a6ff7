import { Worker } from "node:worker_threads";

/** As text, because the program is one bundled file, which the thread need not load. */
const preamble = `
  const { parentPort, workerData } = require("node:worker_threads");
  const Sqlite = require("node:module").createRequire(workerData.program)("better-sqlite3");
  const open = (options) => new Sqlite(workerData.file, { fileMustExist: true, ...options });`;

/** Runs `source` with `parentPort`, and with `open` for a connection of its own to the file. */
export function startSqliteThread(file: string, source: string): Worker {
  const workerData = { file, program: import.meta.url };
  // A thread holds one answer at a time, and by default would reserve memory for far more.
  const resourceLimits = { maxYoungGenerationSizeMb: 2 };
  return new Worker(preamble + source, { eval: true, workerData, execArgv: [], resourceLimits });
}
